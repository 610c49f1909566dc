"""Puzzles at the player's level: which one is next, and how many are solved."""

from typing import NamedTuple

from game.career.puzzles.puzzle import Puzzle, puzzles_of
from game.career.puzzles.themes import Theme
from game.i18n import ngettext
from game.storage.profile import Profile

RETRY_HANDICAP = 250
"""A failed puzzle comes back when it is this much nearer the player's level than any new one."""
RETRY_AFTER = 12
"""A failed or skipped puzzle does not come back before this many others."""


class SolvedCount(NamedTuple):
    """How many puzzles are solved, out of how many."""

    solved: int
    total: int

    def text(self) -> str:
        """Say so."""
        return ngettext(
            "{count} of {total} solved", "{count} of {total} solved", self.solved, total=self.total
        )


def of_theme(game: str, theme: Theme | None) -> list[Puzzle]:
    """Return a game's puzzles of a theme, or all of them."""
    return [puzzle for puzzle in puzzles_of(game) if theme is None or theme in puzzle.themes]


def themes_of(game: str) -> list[Theme]:
    """Return the themes that a game has puzzles for."""
    return [theme for theme in Theme if of_theme(game, theme)]


def solved_count(profile: Profile, game: str, theme: Theme | None = None) -> SolvedCount:
    """Count a theme's puzzles, or all. One that was solved still counts after it is retired."""
    counts = [puzzle.solves(profile.progress.value.solved) for puzzle in of_theme(game, theme)]
    return SolvedCount(sum(counts), sum(counts) + counts.count(0))


def next_puzzle(profile: Profile, game: str, theme: Theme | None = None) -> Puzzle:
    """Return the unsolved puzzle nearest the player's level, else the one met longest ago."""
    rating, met = profile.puzzles.rating(game), profile.puzzles.met(game)
    solved = profile.progress.value.solved
    order = {fen: place for place, fen in enumerate(met, start=1)}

    def sort_key(puzzle: Puzzle) -> tuple[bool, int, int]:
        place = order.get(puzzle.fen, 0)
        distance = abs(puzzle.rating - rating) + RETRY_HANDICAP * bool(place)
        recent = place > max(0, len(met) - RETRY_AFTER)
        done = bool(puzzle.solves(solved))
        return done, place if recent or done else 0, distance

    others = [p for p in of_theme(game, theme) if not met or p.fen != met[-1]]
    return min(others, key=sort_key)
