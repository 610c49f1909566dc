"""Opening a port."""

import errno
import socket
from collections.abc import Sequence

from game.i18n import _
from game.words import os_error

BACKLOG = 512


class ListeningError(Exception):
    """A server cannot start. Its text says why."""


class PortTakenError(ListeningError):
    """Another program listens there."""


def bind(hosts: Sequence[str], port: int) -> list[socket.socket]:
    """Listen on some addresses, all on the same port; 0 is any. Raises `ListeningError`."""
    sockets: list[socket.socket] = []
    for host in hosts:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            sockets.append(socket.create_server((host, port), family=family, backlog=BACKLOG))
            port = sockets[0].getsockname()[1]
        except (OSError, TypeError) as error:
            for opened in sockets:
                opened.close()
            if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
                text = _("Port {port} is taken by another program")
                raise PortTakenError(text.format(port=port)) from error
            why = os_error(error) if isinstance(error, OSError) else error
            text = _("Cannot listen on {host}, port {port}: {why}")
            raise ListeningError(text.format(host=host, port=port, why=why)) from error
    return sockets
