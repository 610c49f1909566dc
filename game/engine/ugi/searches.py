"""Chooses our engine's moves, and runs the searches of `blocus engine` on a worker thread."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from game.engine.move_chooser import MoveChooser
from game.engine.perfect import Oracle
from game.engine.score import SearchReport
from game.engine.search import DEFAULT_HASH, MAX_DEPTH, MAX_NODES, Backend, Limits, StopSignal
from game.engine.ugi.options import Options
from game.engine.ugi.parsing import Go
from game.rules import Move, Position

_UNCOUNTED = MAX_DEPTH, MAX_NODES


class Searcher:
    """Chooses moves as the options say: at a rating, from the solution, or by a search."""

    def __init__(self, backend: type[Backend]) -> None:
        self.backend = backend()
        self._oracle = Oracle() if backend.name == "native" else None

    def choose(
        self,
        history: Sequence[Position],
        limits: Limits,
        options: Options,
        stop: StopSignal,
        report: Callable[[SearchReport], None],
        started: float,
        slowdown: float = 1,
    ) -> Move:
        """Return the move for the last position of a game that is not over.

        `slowdown` multiplies every time limit, so that a slow device plays as well as a fast one.
        """
        position, limits = history[-1], replace(limits, seconds=slowdown * limits.seconds)
        chooser = MoveChooser(self.backend, history, limits, stop, report, started)
        if weak_player := options.weak_player(position.game):
            weak_player = weak_player._replace(seconds=slowdown * weak_player.seconds)
            seed = None if options.seed is None else f"{options.seed} {position.fen()}"
            return chooser.by_weak_player(weak_player, random.Random(seed))
        # A search by depth or nodes alone must not depend on the clock, as the solver does.
        counted = limits.seconds == math.inf and (limits.depth, limits.nodes) != _UNCOUNTED
        plain = limits.selective and limits.lines == 1 and not counted
        if self._oracle and plain:
            verdict = self._oracle.consult(position, started + limits.seconds, stop)
            if verdict:
                return chooser.by_verdict(verdict)
        return chooser.by_search()


class _Search(NamedTuple):
    """A search that is running or waiting to."""

    future: Future[None]
    stop: StopSignal
    infinite: bool


class Searches:
    """Runs all calls to the back end on one worker thread, so that commands never wait."""

    def __init__(self, backend: type[Backend], send: Callable[[str], None]) -> None:
        self._backend_class = backend
        self._built: Searcher | None = None
        self._asked_megabytes = self._megabytes = DEFAULT_HASH
        self._send = send
        self._worker = ThreadPoolExecutor(1)
        self._searches: list[_Search] = []

    def clear(self) -> None:
        """Forget the last game."""
        self._submit(lambda: self._built.backend.clear() if self._built else None)

    def start(self, history: Sequence[Position], go: Go, options: Options) -> None:
        """Answer a `go`, after any that came before it."""
        stop, asked = StopSignal(), time.monotonic()
        self._searches = [search for search in self._searches if not search.future.done()]
        late = bool(self._searches) or not self._built

        def report(state: SearchReport) -> None:
            self._send("\n".join(_info_lines(state, numbered=go.limits.lines > 1)))

        def run() -> None:
            position, move = history[-1], None
            with self._reporting_faults():
                self._prepare(options)
                if go.perft is not None:
                    self._perft(position, go.perft, stop)
                elif not position.outcome():
                    started = time.monotonic() if late else asked
                    move = self._searcher.choose(history, go.limits, options, stop, report, started)
            if go.perft is None:
                if go.infinite and move and not options.weak_player(position.game):
                    stop.wait()
                # A search that failed still sends a move, or its game would hang.
                move = move or min(go.limits.only or position.legal_moves(), default="none")
                self._send(f"bestmove {move}")

        self._searches.append(_Search(self._submit(run), stop, go.infinite))

    def stop(self) -> None:
        """End every search that has been asked for."""
        for search in self._searches:
            search.stop.set()

    def settle(self, options: Options) -> None:
        """Wait until the engine is ready, unless it is searching."""
        if all(search.future.done() for search in self._searches):
            self._submit(lambda: self._prepare(options)).result()

    def close(self, grace: float) -> None:
        """Give bounded searches a moment, since a script may have piped them in, then stop."""
        for search in self._searches:
            if search.infinite:
                search.stop.set()
        wait([search.future for search in self._searches], grace)
        self.stop()
        self._worker.shutdown()

    def _submit(self, work: Callable[[], None]) -> Future[None]:
        """Queue a call for the worker thread."""
        return self._worker.submit(self._reporting_faults()(work))

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        """Report a fault, which would otherwise be lost with its future."""
        try:
            yield
        except Exception as error:
            self._send(f"info string error: {str(error) or type(error).__name__}")

    @property
    def _searcher(self) -> Searcher:
        """Built on first use: as UGI advises, no memory is taken before `isready` or a search."""
        self._built = self._built or Searcher(self._backend_class)
        return self._built

    def _prepare(self, options: Options) -> None:
        """Apply the options that take memory. A table that is refused is not asked for again."""
        if options.hash != self._asked_megabytes:
            self._asked_megabytes = options.hash
            with self._reporting_faults():
                self._searcher.backend.configure(megabytes=options.hash, threads=options.threads)
                self._megabytes = options.hash
        self._searcher.backend.configure(megabytes=self._megabytes, threads=options.threads)

    def _perft(self, position: Position, depth: int, stop: StopSignal) -> None:
        """Count move sequences, by their first move."""
        started, count = time.monotonic(), int(not depth)
        for move in sorted(self._searcher.backend.legal_moves(position)) if depth else ():
            share = self._searcher.backend.perft(position.play(move), depth - 1, stop)
            if stop:
                break
            self._send(f"{move} {share}")
            count += share
        if stop:
            self._send("info string error: perft was interrupted")
        else:
            self._send(f"info nodes {count} time {int(1000 * (time.monotonic() - started))}")
            self._send(f"perft {count}")


def _info_lines(report: SearchReport, *, numbered: bool) -> list[str]:
    """Spell a report."""
    return [
        f"info depth {report.depth}{f' multipv {rank}' if numbered else ''} score {score}"
        f" nodes {report.nodes} time {int(1000 * report.seconds)} pv {' '.join(moves)}"
        for rank, (score, moves) in enumerate(report.lines, start=1)
    ]
