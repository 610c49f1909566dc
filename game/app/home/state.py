"""The commands and the state of the home screen's controller."""

from typing import NamedTuple

from msgspec import Struct

from game.app.game.commands import ResignRequest
from game.app.interface import Tool
from game.career.ladder import Opponent
from game.career.rating import Rating


class ChooseGame(Struct, tag="choose-game"):
    """Show another game's ladder."""

    game: str


class ChooseOption(Struct, tag="choose-option"):
    """Change the board that will be played on."""

    name: str
    value: str


class ChooseOpponent(Struct, tag="choose-opponent"):
    """Select an opponent of the ladder, numbered from 1."""

    number: int


class OptionChoice(NamedTuple):
    """One of a game's options, with a label for each value that is offered."""

    name: str
    title: str
    labels: dict[str, str]
    value: str


class HomeState(Struct, kw_only=True):
    """Where the player stands in one game, and the ways on."""

    game: str
    options: list[OptionChoice]
    rating: Rating
    change_today: int
    opponents: list[Opponent]
    selected: Opponent
    overline: str
    """The selected opponent's place on the ladder."""
    note: str
    """What a game against that opponent can earn. Empty on a first visit, to explain the game."""
    play: Tool
    two_players: Tool
    lessons: Tool
    """The way to the list of lessons."""
    report: Tool
    links: list[Tool]
    """The ways to earlier games and to the report, or for a newcomer to the lessons."""
    cards: list[tuple[Tool, str]]
    """The ways to practice, to the puzzles and to a friend, each with a line of detail."""
    due: int
    """How many positions there are to practise today."""
    daily_solved: bool
    invitations: list[Tool]
    """The unfinished games with friends, to offer before a new invitation."""
    warning: str


Command = ChooseGame | ChooseOption | ChooseOpponent | ResignRequest
