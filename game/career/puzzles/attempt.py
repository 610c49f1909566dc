"""One puzzle in the player's hands, and what their files remember of it."""

from datetime import date

from game.career.puzzles.puzzle import Puzzle
from game.storage.profile import Profile

FIRST_SWING, LEAST_SWING, SETTLING = 140, 32, 6
"""The most that a puzzle moves the rating: at first, in the end, and less after each one."""


class PuzzleAttempt:
    """The first slip, hint or success settles the rating, so leaving a puzzle undoes nothing."""

    def __init__(self, profile: Profile, puzzle: Puzzle, day: date | None = None) -> None:
        self.puzzle = puzzle
        self.day = day
        """The day whose puzzle this is, if it was opened as such."""
        self.change: int | None = None
        """What it did to the rating, once that is settled. Only a new puzzle does anything."""
        self.revealed = False
        """Whether a move was given away, which leaves the puzzle unsolved."""
        self._game = puzzle.position.game
        self._book, self._progress = profile.puzzles, profile.progress

    def fail(self, *, revealed: bool = False) -> None:
        """Count a wrong try, or help."""
        self.revealed |= revealed
        self._settle(self._worth(clean=False))

    def skip(self) -> None:
        """Put the puzzle aside for later, at no cost."""
        self._settle(0)

    def finish(self) -> None:
        """Count the last right move."""
        self._settle(self._worth(clean=True))
        if not self.revealed:
            self._progress.add_solved(self.puzzle.position)
        if self.day:
            self._book.add_daily(self._game, self.day)

    def _settle(self, change: int) -> None:
        """Record the first thing that happens to the puzzle."""
        if self.change is None:
            self.change = change
            self._book.add_met(self._game, self.puzzle.fen, change)

    def _worth(self, *, clean: bool) -> int:
        """Return what a result is worth, by Elo's formula."""
        book, game, puzzle = self._book, self._game, self.puzzle
        if puzzle.solves(self._progress.value.solved) or puzzle.fen in book.met(game):
            return 0
        expected = 1 / (1 + 10 ** ((puzzle.rating - book.rating(game)) / 400))
        swing = max(LEAST_SWING, FIRST_SWING - SETTLING * book.rated(game))
        change = round(swing * (clean - expected))
        return max(1, change) if clean else min(-1, change)
