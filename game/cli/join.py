"""`blocus join`: a seat at a friend's game, in the window or as text."""

import sys
from typing import Annotated

import typer

from game.cli.launch import show
from game.cli.output import fail, warn
from game.i18n import _


def join(
    link: Annotated[str, typer.Argument(help="The link that you were sent.")],
    terminal: Annotated[bool, typer.Option("--terminal", help="Play as text.")] = False,
) -> None:
    """Take a seat at a friend's game, or watch it."""
    # No other command waits for asyncio to load.
    from game.cli.guest import join_in_terminal  # noqa: PLC0415
    from game.net.links import read_link  # noqa: PLC0415

    try:
        link = read_link(link)
    except ValueError as error:
        fail(error, status=2)
    if not terminal:
        if not (problem := show(lambda router: router.join(link))):
            return
        if not (sys.stdin and sys.stdin.isatty()):
            fail(_("{problem}: try `blocus join --terminal`").format(problem=problem))
        warn(_("{problem}: playing in the terminal").format(problem=problem))
    join_in_terminal(link)
