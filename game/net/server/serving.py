"""Serving games on some sockets, until told to stop."""

import asyncio
import contextlib
import gc
import logging
import math
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial

from aiohttp import web

from game.net.limits import ServerLimits
from game.net.server.archive import Archive
from game.net.server.connection_limiter import ACCEPTED_AT_ONCE, ConnectionLimiter
from game.net.server.events.registry import EventRegistry
from game.net.server.ports import BACKLOG
from game.net.server.registry import RoomRegistry
from game.net.server.routes import application
from game.net.server.store import GameStore
from game.storage.errors_log import report

_SWEEP_SECONDS = 60
_SILENT = logging.Logger("aiohttp", logging.CRITICAL + 1)
"""aiohttp's own log would quote each request's URL, which is secret."""


@contextlib.asynccontextmanager
async def serving(
    sockets: Sequence[socket.socket],
    store: GameStore,
    limits: ServerLimits,
    host_keys: frozenset[str] = frozenset(),
) -> AsyncIterator[RoomRegistry]:
    """Serve the games of a store, and close the sockets afterwards.

    A window's server is given its host's keys, and its idle games wait on the home screen. On any
    other server anyone makes games, idle ones join the library, and those never begun expire.
    """
    async with contextlib.AsyncExitStack() as stack:
        for listener in sockets:
            stack.enter_context(listener)
        archive = Archive(store, math.inf if host_keys else limits.idle, host_keys)
        limiter = ConnectionLimiter(limits.connections)
        rooms = RoomRegistry(store, archive, limits)
        events = None if host_keys else EventRegistry(rooms)
        runner = web.AppRunner(
            application(rooms, limiter, events),
            access_log=None,
            logger=_SILENT,
            keepalive_timeout=limits.silence,
            shutdown_timeout=0.2,
            auto_decompress=False,
        )
        await runner.setup()
        assert runner.server
        stack.push_async_callback(archive.update)
        stack.push_async_callback(runner.cleanup)
        stack.push_async_callback(rooms.close)
        protocol, loop = partial(limiter.protocol, runner.server), asyncio.get_running_loop()
        for listener in sockets:
            # asyncio accepts a whole backlog before any is counted, and would run out of files.
            server = await loop.create_server(protocol, sock=listener, backlog=ACCEPTED_AT_ONCE)
            listener.listen(BACKLOG)
            stack.callback(server.close)
        stack.callback(asyncio.create_task(archive.run()).cancel)
        if events:
            stack.callback(events.close)
            stack.callback(asyncio.create_task(_sweep(rooms, events)).cancel)
        yield rooms


async def _sweep(rooms: RoomRegistry, events: EventRegistry) -> None:
    """Unload what is idle and expire what nobody began, now and then."""
    while True:
        try:
            await rooms.sweep()
            await events.sweep()
        except OSError as error:
            report(error)
        await asyncio.sleep(_SWEEP_SECONDS)


async def serve_all(
    sockets: Sequence[socket.socket], store: GameStore, announce: Callable[[int], None]
) -> None:
    """Run a public server until the process is told to stop. `announce` is told the port."""
    loop, asked = asyncio.get_running_loop(), asyncio.Event()
    signal.signal(signal.SIGTERM, lambda _number, _frame: loop.call_soon_threadsafe(asked.set))
    async with serving(sockets, store, ServerLimits()):
        gc.freeze()  # Otherwise each full collection would pause all games to scan the modules.
        gc.set_threshold(700, 10, 100)  # Ten times fewer full collections, which pause them too.
        sys.setswitchinterval(0.001)  # The store's thread needs the GIL several times a commit.
        announce(sockets[0].getsockname()[1])
        await asked.wait()
