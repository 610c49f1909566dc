"""Admits connections up to a limit, which no one visitor can use up for the others."""

import asyncio
import sys
import weakref
from collections import Counter
from typing import cast

from aiohttp import web

from game.net.server.visitors import visitor_at

ACCEPTED_AT_ONCE = 8
_SPARE_FILES = 100
"""For the store, the library, and connections that are being accepted or refused."""
_MOST_REFUSALS = 32
_REFUSAL_BODY = b'{"error": "This server has too many connections"}'
_REFUSAL = b"HTTP/1.1 503 Full\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"


def _affordable(connections: int) -> int:
    """Raise the process's limit on open files if need be, and return the connections that fit."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 - Windows has neither the module nor the limit

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < (wanted := connections + _SPARE_FILES):  # No limit is -1.
            files = wanted if hard < 0 else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
            return max(files - _SPARE_FILES, files // 4)
    return connections


class ConnectionLimiter:
    """When the server is full, a visitor with over half the connections gives one up."""

    def __init__(self, connections: int) -> None:
        self._most = _affordable(connections)
        self._visitors: weakref.WeakKeyDictionary[asyncio.BaseTransport, str]
        self._visitors = weakref.WeakKeyDictionary()
        self._refusals = 0

    def protocol(self, server: web.Server) -> asyncio.Protocol:
        """Return what a new connection starts with."""
        return _Arrival(self, server)

    def attribute(self, transport: asyncio.BaseTransport | None, visitor: str) -> None:
        """Record a connection's visitor, who behind a proxy is known only from a request."""
        if transport:
            self._visitors[transport] = visitor

    def admit(self, transport: asyncio.Transport, server: web.Server) -> None:
        """Hand a new connection to the HTTP server, or refuse it."""
        visitor = visitor_at((transport.get_extra_info("peername") or [""])[0])
        if len(self._visitors) < self._most or self._make_room(visitor):
            self._visitors[transport] = visitor
            transport.set_protocol(handler := server())
            handler.connection_made(transport)
        elif self._refusals < _MOST_REFUSALS:
            self._refusals += 1
            transport.write(_REFUSAL % (len(_REFUSAL_BODY), _REFUSAL_BODY))
            # Closing on an unread request would reset the connection, and lose the answer.
            asyncio.get_running_loop().call_later(0.1, self._end_refusal, transport)
        else:
            transport.abort()

    def _make_room(self, newcomer: str) -> bool:
        """Forget the closed connections, or else drop one, and say whether there is now room."""
        for closed in [transport for transport in self._visitors if transport.is_closing()]:
            del self._visitors[closed]
        if len(self._visitors) < self._most:
            return True
        ((greediest, count),) = Counter(self._visitors.values()).most_common(1)
        if greediest == newcomer or count <= self._most / 2:
            return False
        *_older, newest = (held for held, owner in self._visitors.items() if owner == greediest)
        cast(asyncio.Transport, newest).abort()
        return True

    def _end_refusal(self, transport: asyncio.Transport) -> None:
        """Close a connection that has been told why not."""
        self._refusals -= 1
        transport.close()


class _Arrival(asyncio.Protocol):
    """Holds a connection until its address is known."""

    def __init__(self, limiter: ConnectionLimiter, server: web.Server) -> None:
        self._limiter, self._server = limiter, server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._limiter.admit(cast(asyncio.Transport, transport), self._server)
