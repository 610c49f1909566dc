"""A match: paired openings, several games at once."""

import queue
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import NamedTuple

from game.match.game_runner import Entrant, GameRunner, PlayedGame
from game.match.workers import Workers, open_workers
from game.records import Node, Record, read_text, write_record
from game.session.inherited_moves import record_from

Log = Callable[[float, str, str, str], None]
"""Takes the time of a protocol line, then the arguments of a `Transcript`."""


class Pair(NamedTuple):
    """The two games of an opening."""

    opening: int
    games: list[PlayedGame]


class _RemotePair(NamedTuple):
    """What a cluster's worker sends back. The records are text: a long tree does not pickle."""

    opening: int
    games: list[tuple[str, float, tuple[list[float], ...]]]
    names: list[str]
    lines: list[tuple[float, str, str, str]]


class Match:
    """Two entrants play each opening with each side. The openings repeat if too few."""

    def __init__(
        self, entrants: tuple[Entrant, Entrant], openings: Sequence[Node], log: Log | None = None
    ) -> None:
        self.names: list[str] = []
        """What A and B call themselves, once they have started."""
        self._entrants = entrants
        self._openings = openings
        self._log = log

    def pairs(
        self, count: int, jobs: int, scheduler: str | None = None
    ) -> Generator[Pair, None, None]:
        """Yield the pairs as they end. Leaving the loop ends the match.

        An engine that does not start or take its options raises `EngineError` before it plays.
        """
        jobs = min(jobs, count)
        # Here the engines are the processes, and a thread is enough to referee them.
        with open_workers(jobs, scheduler, ThreadPoolExecutor) as workers:
            yield from (
                self._on_cluster(workers, count) if scheduler else self._locally(workers, count)
            )

    def _locally(self, workers: Workers, count: int) -> Iterator[Pair]:
        """Play on this machine, with engine processes that last the whole match."""
        log = self._log
        transcript = (lambda *line: log(time.time(), *line)) if log else None
        runners = [GameRunner(self._entrants, transcript, n + 1) for n in range(workers.capacity())]
        idle: queue.SimpleQueue[GameRunner] = queue.SimpleQueue()
        for runner in runners:
            idle.put(runner)

        def play(number: int) -> Pair:
            runner, index = idle.get(), number % len(self._openings)
            try:
                return Pair(index, _both_games(runner, self._openings[index], number))
            finally:
                idle.put(runner)

        try:
            runners[0].check(self._openings[0].position)
            self.names = runners[0].names
            yield from workers.results(play, range(count))
        finally:
            for runner in runners:
                runner.abandoned = True
            workers.executor.shutdown(cancel_futures=True)
            for runner in runners:
                runner.close()

    def _on_cluster(self, workers: Workers, count: int) -> Iterator[Pair]:
        """Send each pair to a cluster."""
        indices = ((number, number % len(self._openings)) for number in range(count))
        jobs = ((n, i, write_record(record_from(self._openings[i]))) for n, i in indices)
        for remote in workers.results(partial(_remote_pair, self._entrants, bool(self._log)), jobs):
            self.names = remote.names
            if self._log:
                for line in remote.lines:
                    self._log(*line)
            games = [PlayedGame(_read(text), points, times) for text, points, times in remote.games]
            yield Pair(remote.opening, games)


def _remote_pair(
    entrants: tuple[Entrant, Entrant], logged: bool, job: tuple[int, int, str]
) -> _RemotePair:
    """Play a pair on a cluster's worker, starting and then closing both engines."""
    number, index, text = job
    opening = _read(text).end
    lines: list[tuple[float, str, str, str]] = []

    def transcript(engine: str, direction: str, line: str) -> None:
        lines.append((time.time(), engine, direction, line))

    with closing(GameRunner(entrants, transcript if logged else None, number + 1)) as runner:
        runner.check(opening.position)
        games = _both_games(runner, opening, number)
        sent = [(write_record(game.record), game.points, game.times) for game in games]
        return _RemotePair(index, sent, runner.names, lines)


def _both_games(runner: GameRunner, opening: Node, number: int) -> list[PlayedGame]:
    """Play an opening from either side."""
    games = (runner.play(opening, number, swapped=swapped) for swapped in (False, True))
    return [game for game in games if game]


def _read(text: str) -> Record:
    """Read back a record that we wrote."""
    (record,) = read_text(text)
    assert isinstance(record, Record)
    return record
