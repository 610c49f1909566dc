"""As many puzzles as three minutes allow, each a little harder than the last."""

import random
from collections.abc import Callable

from game.career.puzzles.puzzle import Puzzle, puzzles_of
from game.storage.profile import Profile

SECONDS = 180
COUNTDOWN = 3
MAX_MISSES = 3
CLIMB = 30
"""The rating that each puzzle solved adds to the next."""
CHOICE = 12
"""How many of the puzzles nearest that rating are drawn from, so that runs differ."""


class Rush:
    """One run. It counts down from when it is made, and a best score is saved as it is reached."""

    def __init__(
        self,
        profile: Profile,
        game: str,
        now: Callable[[], float],
        chance: random.Random | None = None,
    ) -> None:
        self.game = game
        self.to_beat = profile.puzzles.best_rush(game)
        self.results: list[tuple[Puzzle, bool]] = []
        self._book, self._progress = profile.puzzles, profile.progress
        self._chance = chance or random.Random()
        self._now = now
        self._end = now() + COUNTDOWN + SECONDS
        self._stopped: float | None = None
        self._left = list(puzzles_of(game))
        self._easiest = min(puzzle.rating for puzzle in self._left)
        self.puzzle = self._draw()

    @property
    def score(self) -> int:
        """How many puzzles are solved."""
        return sum(right for _puzzle, right in self.results)

    @property
    def misses(self) -> int:
        """How many puzzles are failed."""
        return len(self.results) - self.score

    @property
    def countdown(self) -> float:
        """The seconds until the clock starts."""
        return 0 if self.over else max(0.0, self._end - SECONDS - self._now())

    @property
    def seconds_left(self) -> float:
        """What the clock shows. It stands still once the run is over."""
        now = self._now() if self._stopped is None else self._stopped
        return min(max(0.0, self._end - now), SECONDS)

    @property
    def over(self) -> bool:
        """Whether the time is up, or the run was stopped."""
        return self._stopped is not None or not self.seconds_left

    def answer(self, *, right: bool) -> None:
        """Count the puzzle and draw the next. An answer after the end counts for nothing."""
        if self.over:
            return
        self.results.append((self.puzzle, right))
        if right:
            self._progress.add_solved(self.puzzle.position)
        else:  # It can be looked at again afterwards, when it is no longer new.
            self._book.add_met(self.game, self.puzzle.fen)
        if self.score > self._book.best_rush(self.game):
            self._book.add_rush(self.game, self.score)
        if self.misses == MAX_MISSES or not self._left:
            self.stop()
        else:
            self.puzzle = self._draw()

    def stop(self) -> None:
        """End the run."""
        if self._stopped is None:
            self._stopped = self._now()

    def _draw(self) -> Puzzle:
        """Take a puzzle that suits the score."""
        target = self._easiest + CLIMB * self.score
        self._left.sort(key=lambda puzzle: abs(puzzle.rating - target))
        return self._left.pop(self._chance.randrange(min(CHOICE, len(self._left))))
