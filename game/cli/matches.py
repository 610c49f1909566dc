"""`blocus match`."""

import contextlib
import re
from pathlib import Path
from typing import Annotated

import typer

from game.cli.engines import split_command
from game.cli.options import GameOption, LayoutOption, SizeOption, game_and_variant
from game.cli.output import INTERRUPTED, fail, progress_bar
from game.match.referee import Entrant, Pace
from game.match.runner import Match
from game.match.statistics import Sprt
from game.match.tally import Tally
from game.records import Hints, write_record
from game.rules import GAMES

STANDARD_MOVETIME = 50

_BOTH = "For both engines, or A's and B's with a comma between."
_Options = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="A UGI option for that engine.")
]


def match(
    command_a: str,
    command_b: str,
    game: GameOption = None,
    size: SizeOption = None,
    layout: LayoutOption = None,
    games: Annotated[int, typer.Option(min=1, help="Rounded up to whole pairs.")] = 100,
    movetime: Annotated[str | None, typer.Option(metavar="MS", help=_BOTH)] = None,
    nodes: Annotated[str | None, typer.Option(metavar="N", help=_BOTH)] = None,
    clock: Annotated[str | None, typer.Option(metavar="MS+MS", help=_BOTH)] = None,
    option_a: _Options = None,
    option_b: _Options = None,
    jobs: Annotated[int, typer.Option(min=1, help="Games played at once.")] = 1,
    seed: Annotated[int, typer.Option(help="Chooses the openings.")] = 0,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="ELO0 ELO1", help="Stop once one of two differences is shown."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="The overrun that counts as a hang.")
    ] = 5.0,
    output: Annotated[Path | None, typer.Option(help="A file to add the games to.")] = None,
) -> None:
    """Referee two UGI engines, A and B, which play each opening once with each side."""
    game, variant = game_and_variant(game, Hints(size, layout))
    if sprt and not -1000 <= sprt[0] < sprt[1] <= 1000:
        raise typer.BadParameter("ELO0 must be below ELO1, within ±1000", param_hint="--sprt")
    paces = _paces(movetime, nodes, clock)
    a, b = (
        Entrant(
            f"{name} ({text})", split_command(text, f"COMMAND_{name}"), pace, _pairs(given), timeout
        )
        for name, text, pace, given in zip(
            "AB", (command_a, command_b), paces, (option_a, option_b), strict=True
        )
    )
    contest = Match((a, b), game, variant or GAMES[game].tournament_variant, seed)
    tally, status = Tally(Sprt(*sprt) if sprt else None), 0
    try:
        _run(contest, (games + 1) // 2, jobs, tally, output)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        fail(f"{output}: {error.strerror}")
    finally:
        if tally.pairs:
            print(*tally.summary(), sep="\n")
    raise typer.Exit(status)


def _run(contest: Match, pairs: int, jobs: int, tally: Tally, output: Path | None) -> None:
    """Play the match, counting and writing each pair of games as it ends."""
    with contextlib.ExitStack() as stack:
        file = output and stack.enter_context(output.open("a", encoding="utf-8", newline="\n"))
        show = stack.enter_context(progress_bar())
        for pair in stack.enter_context(contextlib.closing(contest.pairs(pairs, jobs))):
            tally.add(pair)
            if file:
                file.writelines(write_record(game.record) + "\n" for game in pair)
                file.flush()
            show(tally.score(), len(tally.pairs) / pairs)
            if tally.concluded:
                break


def _paces(movetime: str | None, nodes: str | None, clock: str | None) -> list[Pace]:
    """Return A's and B's limits."""
    if not (movetime or nodes or clock):
        movetime = str(STANDARD_MOVETIME)
    limits = (
        _for_each(movetime, "--movetime", r"([1-9][0-9]{0,8})"),
        _for_each(nodes, "--nodes", r"([1-9][0-9]{0,15})"),
        _for_each(clock, "--clock", r"([1-9][0-9]{0,8})(?:\+([0-9]{1,9}))?"),
    )
    return [
        Pace(
            ms[0] if ms else None, count[0] if count else None, (time[0], time[1]) if time else None
        )
        for ms, count, time in zip(*limits, strict=True)
    ]


def _for_each(text: str | None, option: str, pattern: str) -> list[list[int]]:
    """Return the numbers that an option gives A, then B."""
    if not text:
        return [[], []]
    found = [re.fullmatch(pattern, part.strip()) for part in text.split(",")]
    numbers = [[int(group) for group in part.groups("0")] for part in found if part]
    if not len(numbers) == len(found) <= 2:
        raise typer.BadParameter(f"cannot read {text!r}", param_hint=option)
    return [numbers[0], numbers[-1]]


def _pairs(options: list[str] | None) -> dict[str, str]:
    """Read `NAME=VALUE` options."""
    for option in options or ():
        if "=" not in option:
            raise typer.BadParameter(f"expected NAME=VALUE, not {option!r}")
    return dict(option.split("=", 1) for option in options or ())
