"""`blocus serve`: games for browsers, with no window."""

import contextlib
from typing import Annotated

import typer

from game.cli.output import fail, warn
from game.i18n import _
from game.resources import data_folder
from game.words import os_error

PORT = 8150


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 is every network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port; 0 is any free one.")
    ] = PORT,
) -> None:
    """Serve games to browsers. The front page makes a game and gives its links."""
    # No other command waits for asyncio and aiohttp to load.
    import asyncio  # noqa: PLC0415

    from game.net import links  # noqa: PLC0415
    from game.net.server import ports, serving  # noqa: PLC0415
    from game.net.server.store import GameStore  # noqa: PLC0415

    def announce(bound: int) -> None:
        everywhere = host in ("0.0.0.0", "::", "")
        print(links.address(links.local_hosts()[0] if everywhere else host, bound), flush=True)
        warn(_("Serving until Ctrl-C. Every game is saved, and is there at the next start"))

    try:
        store = GameStore(data_folder() / "server.sqlite", warn)
    except TimeoutError:
        text = _("A server is already running on {folder}. Use that one, or set BLOCUS_HOME")
        fail(text.format(folder=data_folder()))
    except OSError as error:
        fail(_("The games cannot be saved: {why}").format(why=os_error(error)))
    try:
        with contextlib.closing(store), contextlib.suppress(KeyboardInterrupt):
            asyncio.run(serving.serve_all(ports.bind([host], port), store, announce))
    except ports.PortTakenError as error:
        fail(". ".join([str(error), _("Choose another with --port")]))
    except ports.ListeningError as error:
        fail(error)
