"""Serving games on some sockets, until told to stop."""

import asyncio
import contextlib
import gc
import logging
import signal
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path

from aiohttp import web

from game.i18n import _
from game.server.hall import Hall
from game.server.limits import ServerLimits
from game.server.ports import BACKLOG, ListeningError
from game.server.routes import application
from game.server.sheet_file import SheetFile
from game.storage.errors_log import report
from game.words import os_error

_FLUSH_SECONDS = 1
_SWEEP_SECONDS = 60
_SILENT = logging.Logger("aiohttp", logging.CRITICAL + 1)
"""aiohttp's own log would quote the address of a request, which is a key."""


class _Full(asyncio.Protocol):
    """Answers a connection that is one too many."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        body = b'{"error": "This server has too many connections"}'
        head = b"HTTP/1.1 503 Full\r\nConnection: close\r\nContent-Length: %d\r\n\r\n"
        transport.write(head % len(body) + body)
        # Closing on an unread request would reset the connection, and lose the answer.
        asyncio.get_running_loop().call_later(0.1, transport.close)


@contextlib.asynccontextmanager
async def serving(
    sockets: Sequence[socket.socket], path: Path, limits: ServerLimits, *, public: bool
) -> AsyncIterator[Hall]:
    """Serve the games of a file, and close the sockets afterwards. Raises `ListeningError`.

    On a public server anyone makes games, and they expire.
    """
    async with contextlib.AsyncExitStack() as stack:
        for listener in sockets:
            stack.enter_context(listener)
        try:
            sheets = stack.enter_context(contextlib.closing(SheetFile(path)))
        except OSError as error:
            text = _("The games cannot be saved: {why}")
            raise ListeningError(text.format(why=os_error(error))) from error
        hall = Hall(sheets, limits)
        runner = web.AppRunner(
            application(hall, makes_games=public),
            access_log=None,
            logger=_SILENT,
            keepalive_timeout=limits.silence,
            shutdown_timeout=0.2,
            auto_decompress=False,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        stack.callback(hall.close)

        def protocol() -> asyncio.Protocol:
            assert runner.server
            full = len(runner.server.connections) >= limits.connections
            return _Full() if full else runner.server()

        for listener in sockets:
            loop = asyncio.get_running_loop()
            stack.callback(
                (await loop.create_server(protocol, sock=listener, backlog=BACKLOG)).close
            )
        stack.callback(asyncio.create_task(_flush(sheets)).cancel)
        if public:
            stack.callback(asyncio.create_task(_sweep(hall)).cancel)
        yield hall


async def _flush(sheets: SheetFile) -> None:
    """Sync the disk after changes, away from the loop. A failure shows at the next save."""
    flushed = 0
    while True:
        await asyncio.sleep(_FLUSH_SECONDS)
        if flushed != (flushed := sheets.changes):
            with contextlib.suppress(OSError):
                await asyncio.to_thread(sheets.flush)


async def _sweep(hall: Hall) -> None:
    """Tidy the hall now and then."""
    while True:
        try:
            hall.sweep()
        except OSError as error:
            report(error)
        await asyncio.sleep(min(_SWEEP_SECONDS, hall.limits.idle_unplayed))


async def serve_all(
    sockets: Sequence[socket.socket], path: Path, announce: Callable[[int], None]
) -> None:
    """Be a public server until the process is asked to end. `announce` is told the port."""
    loop, asked = asyncio.get_running_loop(), asyncio.Event()
    signal.signal(signal.SIGTERM, lambda _number, _frame: loop.call_soon_threadsafe(asked.set))
    async with serving(sockets, path, ServerLimits(), public=True):
        gc.freeze()  # Or each full collection would hold every game up to look at the modules.
        announce(sockets[0].getsockname()[1])
        await asked.wait()
