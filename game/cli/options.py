"""The options that several commands share."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated

import typer

from game.i18n import _
from game.records import Hints, spelling
from game.rules import GAMES
from game.session.clock import TimeControl


def one_of(
    choices: Iterable[str], recognise: Callable[[str], str | None] = str.lower
) -> Callable[[str], str]:
    """Return a parser that accepts loose spellings of some choices."""
    choices = list(choices)

    def name(text: str) -> str:
        if (choice := recognise(text)) is None or choice not in choices:
            raise typer.BadParameter(
                _("{value} is not one of {choices}").format(
                    value=repr(text), choices=", ".join(choices)
                )
            )
        return choice

    return name


def parse_clock(text: str) -> TimeControl:
    """Read minutes and an increment in seconds, as players say them."""
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]+)?)(?:\+([0-9]{1,3}))?", text)
    if not found or not (seconds := round(60 * float(found[1]))):
        raise typer.BadParameter(_("expected minutes, then any seconds a move, as in 5+3"))
    return TimeControl(seconds, int(found[2] or 0))


_LAYOUTS, _NOTATIONS = GAMES["abalone"].starts, GAMES["abalone"].notations
parse_notation = one_of(_NOTATIONS, spelling.notation_named)

GameOption = Annotated[
    str | None, typer.Option(parser=one_of(GAMES), metavar="NAME", help="blocus or abalone.")
]
SizeOption = Annotated[
    str | None,
    typer.Option(
        parser=one_of(GAMES["blocus"].starts, spelling.size_named),
        metavar="N",
        help="The size of a Blocus board, 3 to 9.",
    ),
]
LayoutOption = Annotated[
    str | None,
    typer.Option(
        parser=one_of(_LAYOUTS, spelling.layout_named),
        metavar="NAME",
        help=f"An Abalone layout: {', '.join(_LAYOUTS)}.",
    ),
]
NotationOption = Annotated[
    str | None,
    typer.Option(
        parser=parse_notation, metavar="NAME", help=f"An Abalone notation: {', '.join(_NOTATIONS)}."
    ),
]


def game_and_variant(game: str | None, hints: Hints) -> tuple[str, str | None]:
    """Return the game that options choose, and its variant if they give one."""
    game = game or ("abalone" if hints.layout else "blocus")
    for other in GAMES.values():
        if other.name != game and getattr(hints, other.option):
            raise typer.BadParameter(
                _("it is for {game}").format(game=other.name), param_hint=f"--{other.option}"
            )
    return game, getattr(hints, GAMES[game].option)
