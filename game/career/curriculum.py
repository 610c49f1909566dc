"""Each game's lessons, opponents and rated options."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from game.career.lessons import abalone, blocus
from game.career.lessons.lesson import Lesson
from game.career.opponents import abalone as abalone_opponents
from game.career.opponents import blocus as blocus_opponents
from game.career.opponents.character import Character, Reaction
from game.rules import Move, Side
from game.session.setup import Setup


class CareerGame(NamedTuple):
    """One game's lessons, opponents and rated options."""

    lessons: Callable[[], list[Lesson]]
    characters: Callable[[], list[Character]]
    reactions: Callable[[Any, Move, Side], Iterator[Reaction]]
    defaults: Mapping[str, str]
    """The options that the home screen starts with."""
    default_name: Callable[[], str]
    rated: Mapping[str, Collection[str]]
    """For some options, the only values with which a game is rated."""


CAREER_GAMES = {
    name: CareerGame(
        course.lessons,
        opponents.characters,
        opponents.reactions,
        opponents.DEFAULTS,
        opponents.default_name,
        opponents.RATED,
    )
    for name, course, opponents in (
        ("blocus", blocus, blocus_opponents),
        ("abalone", abalone, abalone_opponents),
    )
}


def lessons_of(game: str) -> list[Lesson]:
    """Return a game's lessons, in order."""
    return CAREER_GAMES[game].lessons()


def with_defaults(setup: Setup) -> Setup:
    """Fill in the options that the player has not chosen."""
    defaults = {k: v for game in CAREER_GAMES.values() for k, v in game.defaults.items()}
    return replace(setup, options=defaults | dict(setup.options))
