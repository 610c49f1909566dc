"""The player's rating at a game. It is worked out from the results, and never stored."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple, Self

from game.storage.progress import DRAW, LOSS, WIN, Result

START, LOWEST = 200, 100
_LEAST_K = 40
"""K is the most that one game can change the rating by."""
_FIRST_K, _HALVED_AFTER = 200, 8
_POINTS = {WIN: 1, DRAW: 0.5, LOSS: 0}


def spell_change(change: int) -> str:
    """Spell a change of rating, with its sign."""
    return f"{change:+}".replace("-", "−") if change else "0"


class Rating(NamedTuple):
    """An Elo rating. K falls with each game, so that the first ones move it furthest."""

    history: tuple[int, ...]
    """Its first value, then its value after each counted game."""
    counted: tuple[Result, ...]
    """The results that changed it, or could have."""

    @classmethod
    def of(cls, results: Iterable[Result]) -> Self:
        """Rate some games. One played with help counts only if it is a loss, or costs points."""
        counted, history = list[Result](), [START]
        for result in results:
            expected = 1 / (1 + 10 ** ((result.rating - history[-1]) / 400))
            k = max(_LEAST_K, _FIRST_K * _HALVED_AFTER / (_HALVED_AFTER + len(counted)))
            change = round(k * (_POINTS[result.letter] - expected))
            if result.rated and (not result.helped or result.letter == LOSS or change < 0):
                counted.append(result)
                history.append(max(LOWEST, history[-1] + change))
        return cls(tuple(history), tuple(counted))

    @property
    def value(self) -> int:
        """The present rating."""
        return self.history[-1]

    def change_on(self, day: datetime.date) -> int:
        """Return what a day's games have changed it by."""
        steps = zip(self.counted, self.history, self.history[1:], strict=False)
        return sum(after - before for result, before, after in steps if result.day == day)
