"""The options that several commands share."""

from collections.abc import Callable, Iterable
from typing import Annotated

import typer

from game.records import Hints, spelling
from game.rules import GAMES


def one_of(
    choices: Iterable[str], recognise: Callable[[str], str | None] = str.lower
) -> Callable[[str], str]:
    """Return a parser that accepts loose spellings of some choices."""
    choices = list(choices)

    def name(text: str) -> str:
        if (choice := recognise(text)) is None or choice not in choices:
            raise typer.BadParameter(f"{text!r} is not one of {', '.join(choices)}")
        return choice

    return name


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
            raise typer.BadParameter(f"it is for {other.name}", param_hint=f"--{other.option}")
    return game, getattr(hints, GAMES[game].option)
