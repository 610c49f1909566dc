"""The puzzle of the day, which needs only the date to be the same for everyone."""

from datetime import date

from game.career.puzzles.puzzle import Puzzle, puzzles_of

DAILY_ROWS = 240
"""The daily puzzle cycles through a file's first rows, so adding puzzles changes no day's."""


def daily_puzzle(game: str, day: date) -> Puzzle:
    """Return a game's puzzle for a day."""
    return puzzles_of(game)[day.toordinal() % DAILY_ROWS]
