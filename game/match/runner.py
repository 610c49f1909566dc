"""A match: paired openings, several games at once."""

import queue
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import NamedTuple

from game.match.court import Court, Entrant, Played, Transcript
from game.records import Node


class Pair(NamedTuple):
    """The two games of an opening."""

    opening: int
    games: list[Played]


class Match:
    """Two entrants, who play each opening once with each side, and again if they run out."""

    def __init__(
        self,
        entrants: tuple[Entrant, Entrant],
        openings: Sequence[Node],
        transcript: Transcript | None = None,
    ) -> None:
        self.names: list[str] = []
        """What A and B call themselves, once they have started."""
        self._entrants = entrants
        self._openings = openings
        self._transcript = transcript

    def pairs(self, count: int, jobs: int) -> Generator[Pair, None, None]:
        """Yield the pairs as they end. Leaving the loop ends the match.

        Before the first game, an engine that does not start or take its options raises
        `EngineError`.
        """
        jobs = min(jobs, count)
        courts = [Court(self._entrants, self._transcript, number + 1) for number in range(jobs)]
        idle: queue.SimpleQueue[Court] = queue.SimpleQueue()
        for court in courts:
            idle.put(court)

        def play(number: int) -> Pair:
            court, index = idle.get(), number % len(self._openings)
            try:
                games = (
                    court.play(self._openings[index], number, swapped=s) for s in (False, True)
                )
                return Pair(index, [game for game in games if game])
            finally:
                idle.put(court)

        pool = ThreadPoolExecutor(jobs)
        try:
            courts[0].check(self._openings[0].position)
            self.names = courts[0].names
            for future in as_completed([pool.submit(play, number) for number in range(count)]):
                yield future.result()
        finally:
            for court in courts:
                court.abandoned = True
            pool.shutdown(cancel_futures=True)
            for court in courts:
                court.close()
