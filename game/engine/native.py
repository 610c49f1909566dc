"""The back end that runs in the Cython extension. Importing it fails when that is not built."""

import threading
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from importlib import import_module

from engine_ext.rules import Game
from engine_ext.search import Searcher
from engine_ext.table import Table
from game.engine.games import ENGINE_GAMES
from game.engine.search import DEFAULT_HASH, Iteration, Limits, Line, StopSignal
from game.engine.weights import Weights, shipped_weights
from game.rules import Move, Position
from game.rules.outcome import QUIET_PLIES_TO_DRAW

_CLASSES = {
    name: getattr(import_module(game.native[0]), game.native[1])
    for name, game in ENGINE_GAMES.items()
}


class NativeBackend:
    """The fast `Backend`. Extra threads search the same position and share the table (Lazy SMP)."""

    name = "native"
    proof_nodes = 3_000_000

    def __init__(self, weights: Mapping[str, Weights] | None = None) -> None:
        weights = weights or {name: shipped_weights(name) for name in ENGINE_GAMES}
        self._games: dict[str, Game] = {name: _CLASSES[name](weights[name]) for name in weights}
        self._megabytes, self._threads = DEFAULT_HASH, 1
        self._table = Table(self._megabytes)
        self._teams = self._new_teams()
        self._team: list[Searcher] = []

    @property
    def nodes(self) -> int:
        return sum(searcher.nodes for searcher in self._team)

    def configure(self, *, megabytes: int, threads: int) -> None:
        if threads != self._threads:
            self._threads = threads
            self._teams = self._new_teams()
        if megabytes != self._megabytes:
            self._table, self._megabytes = Table(megabytes), megabytes
            self._teams, self._team = self._new_teams(), []

    def clear(self) -> None:
        self._table.clear()
        self._teams = self._new_teams()

    def legal_moves(self, position: Position) -> list[Move]:
        return self._games[position.game].legal_moves(_state(position))

    def evaluate(self, position: Position) -> int:
        return self._games[position.game].evaluate(_state(position))

    def perft(self, position: Position, depth: int, stop: StopSignal) -> int:
        return self._games[position.game].perft(_state(position), depth, stop.flag)

    def search(
        self, history: Sequence[Position], limits: Limits, stop: StopSignal
    ) -> Generator[Iteration, None, None]:
        self._table.begin_search(self._threads)
        self._team = leader, *helpers = self._teams[history[-1].game]
        share = replace(limits, nodes=limits.nodes // len(self._team))
        done = StopSignal()

        def assist(helper: Searcher) -> None:
            for _ in _iterate(helper, history, share, done):
                pass  # All that a helper finds reaches the leader through the table.

        threads = [threading.Thread(target=assist, args=(helper,)) for helper in helpers]
        for thread in threads:
            thread.start()
        try:
            yield from _iterate(leader, history, share, stop)
        finally:
            done.set()
            for thread in threads:
                thread.join()

    def _new_teams(self) -> dict[str, list[Searcher]]:
        """Return fresh searchers for each game, one a thread."""
        return {
            name: [
                Searcher(game, self._table, ENGINE_GAMES[name].pruning._asdict())
                for _ in range(self._threads)
            ]
            for name, game in self._games.items()
        }


def _state(position: Position) -> tuple[int, int, int, int, int, int]:
    """Return a position as the extension takes it."""
    return ENGINE_GAMES[position.game].state(position)


def _iterate(
    searcher: Searcher, history: Sequence[Position], limits: Limits, stop: StopSignal
) -> Iterator[Iteration]:
    """Run one thread's search."""
    recurring = 1 + min(history[-1].quiet_plies, QUIET_PLIES_TO_DRAW)
    for depth, lines, complete in searcher.iterate(
        [_state(position) for position in history[-recurring:]],
        stop.flag,
        depth=limits.depth,
        nodes=limits.nodes,
        seconds=limits.seconds,
        lines=limits.lines,
        selective=limits.selective,
        only=limits.only,
    ):
        yield Iteration(depth, [Line(*line) for line in lines], complete)
