"""The scores that the engine reports: estimates and proved results."""

import re
from typing import NamedTuple, Self

from game.engine.game_specs import ENGINE_GAMES
from game.engine.search import DECISIVE, MAX_EVALUATION, WIN
from game.rules import Move

LIKELY_WIN = 20000


class Score(NamedTuple):
    """An estimate in points, or a proved result in the winner's turns. Negative when losing."""

    value: int
    proved: bool = False
    fastest: bool = True
    """False when the win is proved but a faster one is not ruled out."""

    @classmethod
    def estimate(cls, score: int) -> Self:
        """Return a search's score as an estimate. An unproved win comes out near `LIKELY_WIN`."""
        if abs(score) <= DECISIVE:
            return cls(score)
        return cls(score - (WIN - LIKELY_WIN) * (1 if score > 0 else -1))

    @classmethod
    def proof(cls, *, winning: bool, plies: int, fastest: bool = True) -> Self:
        """Return the score of a result that is forced within `plies` plies."""
        turns = (plies + 1) // 2 if winning else -(plies // 2)
        return cls(turns, proved=True, fastest=fastest)

    @classmethod
    def read(cls, line: str) -> Self | None:
        """Return the score of an `info` line, if it has one."""
        found = re.match(r"info .*\bscore (cp|mate) (-?\d{1,10})\b( \w+bound)?", line)
        return cls(int(found[2]), found[1] == "mate", not found[3]) if found else None

    @property
    def decisive(self) -> bool:
        """Whether the search saw the end of the game, with or without a proof."""
        return self.proved or abs(self.value) > MAX_EVALUATION

    def chances(self, game: str) -> float:
        """Return the expected result for the side to move, from 0 (a loss) to 1 (a win)."""
        if self.proved:
            return float(self.value > 0)
        return ENGINE_GAMES[game].curve.chances(self.value)

    def __str__(self) -> str:
        bound = "" if self.fastest else " lowerbound" if self.value > 0 else " upperbound"
        return f"{'mate' if self.proved else 'cp'} {self.value}{bound}"


class SearchReport(NamedTuple):
    """The progress of a search, with its lines from best to worst."""

    depth: int
    nodes: int
    seconds: float
    lines: list[tuple[Score, tuple[Move, ...]]]
