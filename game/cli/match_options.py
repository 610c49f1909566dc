"""The options that `blocus match` and `blocus tournament` share."""

import codecs
import contextlib
import itertools
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import Chosen, chosen_game, parse_runnable
from game.cli.output import USAGE, fail, warn
from game.i18n import _
from game.match import openings as match_openings
from game.match.game_runner import Entrant
from game.records import Hints, Node, RecordError
from game.rules import GAMES
from game.session.clock import TimeControl
from game.session.players.engine import Pace

STANDARD_MOVETIME = 50
MOST_GAMES = 1_000_000

_EACH = "For every engine, or one for each with commas between."

Games = Annotated[
    int,
    typer.Option(min=1, max=MOST_GAMES, help="For each two engines. Rounded up to whole pairs."),
]
Movetime = Annotated[str | None, typer.Option(metavar="MS", help=_EACH)]
Nodes = Annotated[str | None, typer.Option(metavar="N", help=_EACH)]
Clock = Annotated[str | None, typer.Option(metavar="MS+MS", help=_EACH)]
EngineOptions = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="A UGI option for that engine.")
]
Jobs = Annotated[int, typer.Option(min=1, help="Games played at once.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster to play on.")
]
Seed = Annotated[int, typer.Option(help="Chooses the openings.")]
Openings = Annotated[
    Path | None, typer.Option(help="Openings to play: positions, one a line, or records.")
]
Timeout = Annotated[
    float, typer.Option(min=0, metavar="SECONDS", help="The overrun that counts as a hang.")
]
Output = Annotated[Path | None, typer.Option(help="A file to add the games to.")]
LogFile = Annotated[Path | None, typer.Option(help="A file to add every protocol line to.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")]


def entrants(
    commands: Sequence[str],
    options: Sequence[list[str]],
    movetime: str | None,
    nodes: str | None,
    clock: str | None,
    timeout: float,
) -> list[Entrant]:
    """Return each engine with its options and limits."""
    if not (movetime or nodes or clock):
        movetime = str(STANDARD_MOVETIME)
    found, engines = [], len(commands)
    for command, given, ms, count, time in zip(
        commands,
        options,
        _for_each(engines, movetime, "--movetime", r"([1-9][0-9]{0,8})"),
        _for_each(engines, nodes, "--nodes", r"([1-9][0-9]{0,15})"),
        _for_each(engines, clock, "--clock", r"([1-9][0-9]{0,8})(?:\+([0-9]{1,9}))?"),
        strict=True,
    ):
        pace = Pace(ms[0] / 1000 if ms else None, count[0] if count else None, own_clock=True)
        control = TimeControl(time[0] / 1000, time[1] / 1000) if time else None
        found.append(Entrant(parse_runnable(command), pace, control, _pairs(given), timeout))
    return found


def check_files(output: Path | None, log: Path | None, openings: Path | None) -> None:
    """Refuse to add to a file in a way that would leave it, or the new games, unreadable."""
    given = [Path(os.path.realpath(path)) for path in (output, log, openings) if path]
    files = [path for path in given if path.is_file() or not path.exists()]  # Not a terminal.
    if len(set(files)) < len(files):
        fail(_("--output, --log and --openings each need a file of their own"), USAGE)
    with contextlib.suppress(OSError):  # Adding to it will say what is wrong.
        if output and output.is_file():
            with output.open("rb") as file:
                if file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                    text = _("{file} is not in UTF-8, so games cannot be added to it")
                    fail(text.format(file=output))


def opening_nodes(
    path: Path | None, game: str | None, chosen: Chosen, seed: int, count: int
) -> list[Node]:
    """Return an opening for each pair of games. If there are too few, warn and return all."""
    rules = GAMES[chosen_game(game, chosen)]
    if path:
        try:
            hints = Hints(**{name: chosen[name] for name in Hints._fields if name in chosen})
            found = match_openings.distinct(match_openings.listed(path, hints))
        except RecordError as error:
            fail(error)
        if (game or chosen) and any(node.position.game != rules.name for node in found):
            fail(_("{file} has an opening of another game").format(file=path))
        for name, value in chosen.items():
            if not all(match_openings.fits(node, name, value) for node in found):
                text = _("{file} has an opening that does not fit {option}")
                fail(text.format(file=path, option=f"--{name} {value}"))
    else:
        start = rules.start(**{rules.option: rules.tournament_variant, **chosen})
        found = list(itertools.islice(match_openings.drawn(start, seed), count))
    if len(found) < count:
        text = _(
            "too few different openings: {found} for {pairs} pairs of games."
            " They repeat, and each counts once in the interval and the test"
        )
        warn(text.format(found=len(found), pairs=count))
    return found


def _for_each(engines: int, text: str | None, option: str, pattern: str) -> list[list[int]]:
    """Return the numbers that an option gives each engine."""
    if not text:
        return [[]] * engines
    found = [re.fullmatch(pattern, part.strip()) for part in text.split(",")]
    numbers = [[int(group) for group in part.groups("0")] for part in found if part]
    if len(numbers) != len(found) or len(found) not in (1, engines):
        raise typer.BadParameter(f"cannot read {text!r}", param_hint=option)
    return numbers * (engines // len(numbers))


def _pairs(options: list[str]) -> dict[str, str]:
    """Read `NAME=VALUE` options."""
    for option in options:
        if "=" not in option:
            raise typer.BadParameter(f"expected NAME=VALUE, not {option!r}")
    return dict(option.split("=", 1) for option in options)
