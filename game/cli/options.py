"""The options that several commands share."""

import functools
import inspect
import shutil
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

import typer

from game import words
from game.engine.ugi.process import split_command
from game.i18n import _, speaking
from game.records.abalone import notation_named
from game.rules import DEFAULT_GAME, GAME_OPTIONS, GAMES
from game.session.clock import TimeControl

Chosen = Mapping[str, str]
"""The games' own options, such as `size`, that were given on the command line."""

_OWNERS = {option.name: game.name for game in GAMES.values() for option in game.options}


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
    if not (control := TimeControl.from_label(text)):
        raise typer.BadParameter(_("expected minutes, then any seconds a move, as in 5+3"))
    return control


def parse_command(text: str) -> str:
    """Accept an engine's command that can be split into words."""
    try:
        split_command(text)
    except ValueError as error:
        raise typer.BadParameter(f"{text!r}: {error}") from error
    return text


def parse_runnable(text: str) -> str:
    """Accept an engine's command whose program exists."""
    if not shutil.which(split_command(parse_command(text))[0]):
        raise typer.BadParameter(f"no program to run in {text!r}")
    return text


def _declared(name: str) -> Any:
    """Return the command-line option for a game's option."""
    option, wording = GAME_OPTIONS[name], words.of(_OWNERS[name])
    with speaking("en"):  # Help texts are translated all together, later.
        text = f"{wording.option_titles()[name]} ({wording.name()}): {option.summary}."
    parser = one_of(option.choices, option.read)
    return typer.Option(parser=parser, metavar="N" if option.numeric else "NAME", help=text)


_NOTATIONS = GAMES["abalone"].notations
parse_notation = one_of(_NOTATIONS, notation_named)

GameOption = Annotated[
    str | None, typer.Option(parser=one_of(GAMES), metavar="NAME", help="blocus or abalone.")
]
SizeOption = Annotated[str | None, _declared("size")]
LayoutOption = Annotated[str | None, _declared("layout")]
NotationOption = Annotated[
    str | None,
    typer.Option(
        parser=parse_notation, metavar="NAME", help=f"An Abalone notation: {', '.join(_NOTATIONS)}."
    ),
]
NumberOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Only the file's Nth game.")
]
AnalystOption = Annotated[
    str | None,
    typer.Option(
        "--engine", parser=parse_command, metavar="COMMAND", help="A UGI engine to analyse with."
    ),
]


def with_game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add every game's options to a command, which receives them as its keyword `chosen`."""

    @functools.wraps(command)
    def gathering(**given: Any) -> None:
        chosen = {name: value for name in GAME_OPTIONS if (value := given.pop(name))}
        command(chosen=chosen, **given)

    parameters = []
    for old in inspect.signature(command).parameters.values():
        parameters += (
            [old]
            if old.name != "chosen"
            else [
                old.replace(
                    name=name, default=None, annotation=Annotated[str | None, _declared(name)]
                )
                for name in GAME_OPTIONS
            ]
        )
    gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    gathering.__dict__["__signature__"] = inspect.Signature(parameters)
    return gathering


def chosen_game(game: str | None, chosen: Chosen) -> str:
    """Return the game that is named, or else the one whose options are given."""
    game = game or next((_OWNERS[name] for name in reversed(list(chosen))), DEFAULT_GAME)
    for name in chosen:
        if _OWNERS[name] != game:
            text = _("it is for {game}").format(game=_OWNERS[name])
            raise typer.BadParameter(text, param_hint=f"--{name}")
    return game
