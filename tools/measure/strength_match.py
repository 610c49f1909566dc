"""Short matches between two strengths, counted in nodes."""

import random
from collections.abc import Sequence
from functools import cache
from itertools import cycle, islice
from statistics import fmean, median
from typing import NamedTuple

from game.engine.api import Engine
from game.engine.game_specs import ENGINE_GAMES
from game.engine.strength import PLAIN
from game.match.openings import drawn
from game.match.statistics import elo, interval
from game.rules import Move, Position, Side
from tools.measure.players import computer, play_out, remote


class Contender(NamedTuple):
    """A weak player, given by its fractional index in its game's skills."""

    skill_index: float
    style: str = PLAIN


class Release(NamedTuple):
    """Another version of the engine, at one of its ratings."""

    command: str
    rating: int


@cache
def _running(release: Release, game: str) -> Engine:
    """Start an engine, which ends with this process."""
    return Engine(release.command, {"game": game, "rating": release.rating, "hash": 4})


class PairResult(NamedTuple):
    """Two games from one opening, with the sides swapped."""

    points: float
    """The first contender's share."""
    plies: list[int]
    traits: tuple[list[float], list[float]]
    """For each contender, how strongly each of its moves showed the first one's style."""


class StrengthMatch(NamedTuple):
    """A match between two contenders from a start position."""

    start: Position
    contenders: tuple[Contender, Contender]
    opened: bool
    """Whether each pair of games begins with one of the match runner's openings."""
    seed: str
    release: Release | None = None
    """If given, it plays in place of the second contender."""

    def openings(self, count: int) -> list[list[Position]]:
        """Return the positions that each pair of games begins with."""
        histories = (node.history() for node in drawn(self.start, seed=0))
        return list(islice(cycle(histories if self.opened else [[self.start]]), count))

    def pair(self, number: int, opening: Sequence[Position]) -> PairResult:
        """Play one opening with each side."""
        scale = ENGINE_GAMES[self.start.game].scale
        weak_players = [scale.player_at(*contender) for contender in self.contenders]
        points, plies = [], []
        traits: tuple[list[float], list[float]] = [], []
        for side in Side:
            players = [computer(weak_player, seat) for seat, weak_player in enumerate(weak_players)]
            history, moves = list(opening), list[Move]()
            if self.release:
                players[1] = remote(_running(self.release, self.start.game), opening[-1], moves)
            chance = random.Random(f"{self.seed} {self.contenders} {number} {side}")
            winner = play_out(history, players[::-1] if side else players, chance, moves)
            points.append(0.5 if winner is None else float(winner == side))
            plies.append(len(history) - 1)
            if trait := weak_players[0].trait:
                for known, move in enumerate(moves, start=len(opening)):
                    traits[history[known - 1].side != side].append(trait(history[:known], move))
        return PairResult(fmean(points), plies, traits)


class MatchResult(NamedTuple):
    """The result of a match, from the first contender's side."""

    games: int
    score: float
    interval: tuple[float, float]
    median_plies: float
    traits: tuple[float, ...]

    @classmethod
    def of(cls, pairs: Sequence[PairResult]) -> "MatchResult":
        """Sum up the pairs of a match."""
        points = [pair.points for pair in pairs]
        traits = ([value for pair in pairs for value in pair.traits[seat]] for seat in Side)
        return cls(
            2 * len(pairs),
            fmean(points),
            interval(points),
            median(plies for pair in pairs for plies in pair.plies),
            tuple(fmean(values) for values in traits if values),
        )

    @property
    def gain(self) -> float:
        """The difference in rating. One drawn game is added, so that a whitewash is finite."""
        return elo((self.score * self.games + 0.5) / (self.games + 1))

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.score:.0%} ({low:.0%} to {high:.0%}) of {self.games} games,"
            f" median {self.median_plies:.0f} plies"
        )
