"""The career's table of games."""

from collections.abc import Callable
from typing import NamedTuple

from game.career.lessons import abalone, blocus
from game.career.lessons.lesson import Lesson


class CareerGame(NamedTuple):
    """What a career needs of a game."""

    lessons: Callable[[], list[Lesson]]


CAREER_GAMES = {"blocus": CareerGame(blocus.lessons), "abalone": CareerGame(abalone.lessons)}


def lessons_of(game: str) -> list[Lesson]:
    """Return a game's lessons, in order."""
    return CAREER_GAMES[game].lessons()
