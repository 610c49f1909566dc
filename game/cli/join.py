"""`blocus join`: a seat at a friend's game, in the window or as text."""

import sys
from typing import Annotated

import typer

from game.cli.launch import show
from game.cli.options import parse_command
from game.cli.output import fail, warn
from game.i18n import _
from game.session.seats import MOVETIME


def join(
    link: Annotated[str, typer.Argument(help="The link that you were sent.")],
    terminal: Annotated[bool, typer.Option("--terminal", help="Play as text.")] = False,
    engine: Annotated[
        str | None,
        typer.Option(
            parser=parse_command, metavar="COMMAND", help="A UGI engine to play the game or event."
        ),
    ] = None,
    name: Annotated[
        str, typer.Option(metavar="TEXT", help="The engine's name, in place of its own.")
    ] = "",
    movetime: Annotated[
        int,
        typer.Option(min=1, max=600_000, metavar="MS", help="Its time for a move, with no clock."),
    ] = MOVETIME,
) -> None:
    """Take a seat at a friend's game or watch it, or seat an engine in a game or an event."""
    # No other command waits for asyncio to load.
    from game.cli.guest import join_in_terminal  # noqa: PLC0415
    from game.net.links import read_link  # noqa: PLC0415

    try:
        link = read_link(link)
    except ValueError as error:
        fail(error, status=2)
    if engine:
        from game.cli.engine_guest import join_with_engine  # noqa: PLC0415

        join_with_engine(link, engine, name, movetime / 1000)
        return
    if name or movetime != MOVETIME:
        fail(_("--name and --movetime need --engine"), status=2)
    if not terminal:
        if not (problem := show(lambda router: router.join(link))):
            return
        if not (sys.stdin and sys.stdin.isatty()):
            fail(_("{problem}: try `blocus join --terminal`").format(problem=problem))
        warn(_("{problem}: playing in the terminal").format(problem=problem))
    join_in_terminal(link)
