"""The player's rating at a game. It is worked out from the results, and never stored."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple, Self

from game.storage.progress import DRAW, LOSS, WIN, Result

START, LOWEST = 200, 100
SETTLED_STEP = 40
"""The most that one game can change a settled rating by."""
_FIRST_STEP, _HALVED_AFTER = 200, 8
_POINTS = {WIN: 1, DRAW: 0.5, LOSS: 0}


class Rating(NamedTuple):
    """An Elo rating whose first games move it furthest, so that it soon finds its place."""

    history: tuple[int, ...]
    """Where it started, then where each game left it."""
    counted: tuple[Result, ...]
    """Those games."""

    @classmethod
    def of(cls, results: Iterable[Result]) -> Self:
        """Rate the games that were played without help."""
        counted, history = tuple(result for result in results if not result.helped), [START]
        for games, result in enumerate(counted):
            expected = 1 / (1 + 10 ** ((result.rating - history[-1]) / 400))
            step = max(SETTLED_STEP, _FIRST_STEP * _HALVED_AFTER / (_HALVED_AFTER + games))
            change = round(step * (_POINTS[result.letter] - expected))
            history.append(max(LOWEST, history[-1] + change))
        return cls(tuple(history), counted)

    @property
    def value(self) -> int:
        """Where it stands."""
        return self.history[-1]

    def change_on(self, day: datetime.date) -> int:
        """Return what a day's games have changed it by."""
        steps = zip(self.counted, self.history, self.history[1:], strict=False)
        return sum(after - before for result, before, after in steps if result.day == day)
