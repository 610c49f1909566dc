"""An attempt at a puzzle, and what it does to the puzzle rating."""

from datetime import date

from game.career.puzzles.puzzle import Puzzle
from game.storage.profile import Profile

_FIRST_K, _LEAST_K, _K_STEP = 140, 32, 6
"""K is the most that a puzzle moves the rating. It falls by a step with each rated puzzle."""


class PuzzleAttempt:
    """The first wrong try, hint or success changes the rating, so leaving undoes nothing."""

    def __init__(self, profile: Profile, puzzle: Puzzle, day: date | None = None) -> None:
        self.puzzle = puzzle
        self.day = day
        """The day whose puzzle this is, if it was opened as such."""
        self.change: int | None = None
        """What it did to the rating, once that is settled. Only a new puzzle does anything."""
        self.revealed = False
        """Whether a move was given away, which leaves the puzzle unsolved."""
        self._game = puzzle.position.game
        self._stats, self._progress = profile.puzzles, profile.progress

    def fail(self, *, revealed: bool = False) -> None:
        """Count a wrong try, or help."""
        self.revealed |= revealed
        self._store(self._elo_change(solved=False))

    def skip(self) -> None:
        """Put the puzzle aside for later, at no cost."""
        self._store(0)

    def finish(self) -> None:
        """Count the last right move."""
        self._store(self._elo_change(solved=True))
        if not self.revealed:
            self._progress.add_solved(self.puzzle.position)
        if self.day:
            self._stats.add_daily(self._game, self.day)

    def _store(self, change: int) -> None:
        """Store the rating's change, unless this attempt already has one."""
        if self.change is None:
            self.change = change
            self._stats.add_met(self._game, self.puzzle.fen, change)

    def _elo_change(self, *, solved: bool) -> int:
        """Return what a success or a failure changes the rating by."""
        stats, game, puzzle = self._stats, self._game, self.puzzle
        if puzzle.solves(self._progress.value.solved) or puzzle.fen in stats.met(game):
            return 0
        expected = 1 / (1 + 10 ** ((puzzle.rating - stats.rating(game)) / 400))
        k = max(_LEAST_K, _FIRST_K - _K_STEP * stats.rated(game))
        change = round(k * (solved - expected))
        return max(1, change) if solved else min(-1, change)
