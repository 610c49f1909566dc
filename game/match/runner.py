"""Plays pairs of games among engines, several at once, here or on a cluster."""

import queue
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.match.game_runner import Entrant, Fixture, GameRunner, PlayedGame, label
from game.match.workers import Workers, open_workers
from game.records import Node, Record, read_text, write_record
from game.rules import Position
from game.session.inherited_moves import record_from

Log = Callable[[float, str, str, str], None]
"""Takes the time of a protocol line, then the arguments of a `Transcript`."""

_Line = tuple[float, str, str, str]


class Pair(NamedTuple):
    """The two games of an opening."""

    opening: int
    games: list[PlayedGame]


class _RemotePair(NamedTuple):
    """What a cluster's worker sends back. The records are text: a long tree does not pickle."""

    opening: int
    games: list[tuple[str, float, tuple[list[float], ...]]]
    lines: list[_Line]


class Match:
    """Entrants play each opening with each side, two at a time. The openings repeat if too few."""

    def __init__(
        self, entrants: Sequence[Entrant], openings: Sequence[Node], log: Log | None = None
    ) -> None:
        self.names: list[str] = []
        """What the engines call themselves, once they have started."""
        self._entrants = entrants
        self._openings = openings
        self._log = log

    @property
    def distinct_names(self) -> list[str]:
        """The engines' names. One that is shared is followed by its engine's letter."""
        lettered = [f"{name} ({label(n)})" for n, name in enumerate(self.names)]
        taken = Counter(self.names + lettered)  # An engine may call itself "Bot (A)".
        return [lettered[n] if taken[name] > 1 else name for n, name in enumerate(self.names)]

    def pairs(
        self, fixtures: Iterable[Fixture], jobs: int, scheduler: str | None = None
    ) -> Generator[Pair, None, None]:
        """Yield the pairs as they end. Leaving the loop ends the match.

        An engine that does not start or take its options raises `EngineError` before any game.
        """
        # Here the engines are the processes, and a thread is enough to referee them.
        with open_workers(jobs, scheduler, ThreadPoolExecutor) as workers:
            yield from (self._on_cluster if scheduler else self._locally)(workers, fixtures)

    def _named(self) -> list[Entrant]:
        """Return the entrants with the names that the records will give them."""
        names = zip(self._entrants, self.distinct_names, strict=True)
        return [replace(entrant, name=name) for entrant, name in names]

    def _locally(self, workers: Workers, fixtures: Iterable[Fixture]) -> Iterator[Pair]:
        """Play on this machine. An engine's process lasts while it is in its runner's games."""
        log = self._log
        transcript = (lambda *line: log(time.time(), *line)) if log else None
        runners = [GameRunner(self._entrants, transcript, n + 1) for n in range(workers.capacity())]
        idle: queue.SimpleQueue[GameRunner] = queue.SimpleQueue()

        def play(fixture: Fixture) -> Pair:
            runner, index = idle.get(), fixture.number % len(self._openings)
            try:
                return Pair(index, runner.play_pair(self._openings[index], fixture))
            finally:
                idle.put(runner)

        try:
            self.names = runners[0].check(self._openings[0].position)
            for runner in runners:
                runner.entrants = self._named()
                idle.put(runner)
            yield from workers.results(play, fixtures)
        finally:
            for runner in runners:
                runner.abandoned = True
            workers.executor.shutdown(cancel_futures=True)
            for runner in runners:
                runner.close()

    def _on_cluster(self, workers: Workers, fixtures: Iterable[Fixture]) -> Iterator[Pair]:
        """Send each pair to a cluster."""
        start = self._openings[0].position
        (self.names,) = workers.results(partial(_remote_names, self._entrants), [start])
        indices = ((fixture, fixture.number % len(self._openings)) for fixture in fixtures)
        jobs = ((f, i, write_record(record_from(self._openings[i]))) for f, i in indices)
        for remote in workers.results(partial(_remote_pair, self._named(), bool(self._log)), jobs):
            if self._log:
                for line in remote.lines:
                    self._log(*line)
            games = [PlayedGame(_read(text), points, times) for text, points, times in remote.games]
            yield Pair(remote.opening, games)


def _remote_names(entrants: Sequence[Entrant], start: Position) -> list[str]:
    """Check every engine on a cluster's worker, and return their names."""
    with closing(GameRunner(entrants)) as runner:
        return runner.check(start)


def _remote_pair(
    entrants: Sequence[Entrant], logged: bool, job: tuple[Fixture, int, str]
) -> _RemotePair:
    """Play a pair on a cluster's worker, starting and then closing both engines."""
    fixture, index, text = job
    opening = _read(text).end
    lines: list[_Line] = []

    def transcript(engine: str, direction: str, line: str) -> None:
        lines.append((time.time(), engine, direction, line))

    runner = GameRunner(entrants, transcript if logged else None, fixture.number + 1)
    with closing(runner):
        runner.check(opening.position, fixture.entrants)  # A worker may lack an engine.
        games = runner.play_pair(opening, fixture)
        sent = [(write_record(game.record), game.points, game.times) for game in games]
        return _RemotePair(index, sent, lines)


def _read(text: str) -> Record:
    """Read back a record that we wrote."""
    (record,) = read_text(text)
    assert isinstance(record, Record)
    return record
