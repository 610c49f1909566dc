"""A match: paired openings, several games at once."""

import queue
import random
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from typing import NamedTuple

from game.match.referee import Entrant, Seat, play_game
from game.records import Node, Record
from game.rules import GAMES, Move, Position

ABALONE_OPENING_PLIES = 4


def _blocus_opening(start: Position, chance: random.Random) -> list[Move]:
    """Place both pawns off the edge. 3×3 has one such cell, so there anywhere."""
    cells = sorted(start.legal_moves())
    edge = {*cells[0], *cells[-1]}
    inner = [cell for cell in cells if edge.isdisjoint(cell)]
    return chance.sample(inner if len(inner) > 1 else cells, 2)


def _abalone_opening(start: Position, chance: random.Random) -> list[Move]:
    """Play a few plies at random."""
    moves = []
    for _ in range(ABALONE_OPENING_PLIES):
        moves.append(chance.choice(sorted(start.legal_moves())))
        start = start.play(moves[-1])
    return moves


_OPENINGS = {"blocus": _blocus_opening, "abalone": _abalone_opening}


def opening(game: str, variant: str, seed: int, number: int) -> Node:
    """Return the last node of a match's opening."""
    node = Node(GAMES[game].starts[variant])
    for move in _OPENINGS[game](node.position, random.Random(f"match {seed} {number}")):
        node = node.add(move)
    return node


class Played(NamedTuple):
    """A finished game, from the first entrant's point of view."""

    record: Record
    points: float
    times: tuple[list[float], list[float]]


@dataclass
class Match:
    """Two entrants, who play each opening once with each side."""

    entrants: tuple[Entrant, Entrant]
    game: str
    variant: str
    seed: int
    _over: threading.Event = field(default_factory=threading.Event)

    def pairs(self, count: int, jobs: int) -> Generator[list[Played], None, None]:
        """Yield the pairs of games as they end. Leaving the loop ends the match."""
        tables = [[Seat(entrant) for entrant in self.entrants] for _ in range(jobs)]
        idle: queue.SimpleQueue[list[Seat]] = queue.SimpleQueue()
        for table in tables:
            idle.put(table)

        def play(number: int) -> list[Played]:
            seats = idle.get()
            try:
                turns = (turn for turn in (0, 1) if not self._over.is_set())
                return [self._play(seats, number, swapped=bool(turn)) for turn in turns]
            finally:
                idle.put(seats)

        def close_all() -> None:
            for seat in (seat for table in tables for seat in table):
                seat.close()

        pool = ThreadPoolExecutor(jobs)
        try:
            for future in as_completed([pool.submit(play, number) for number in range(count)]):
                yield future.result()
        finally:
            self._over.set()
            close_all()  # Ends the games in progress, which then start no engine again.
            pool.shutdown(cancel_futures=True)
            close_all()

    def _play(self, seats: Sequence[Seat], number: int, *, swapped: bool) -> Played:
        """Play one game of the pair with a given number."""
        game = GAMES[self.game]
        sides = seats[::-1] if swapped else seats
        root = opening(self.game, self.variant, self.seed, number).path()[0]
        record = Record(root, (sides[0].entrant.name, sides[1].entrant.name))
        record.tags["Round"] = f"{number + 1}.{1 + swapped}"
        play_game(sides, record, {"game": self.game, game.option: self.variant})
        first = {"1-0": 1.0, "0-1": 0.0}.get(record.result, 0.5)
        return Played(record, 1 - first if swapped else first, (seats[0].times, seats[1].times))
