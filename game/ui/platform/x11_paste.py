"""Receives a large paste on X11, which comes in pieces that pyglet does not collect."""

import time
from ctypes import string_at
from typing import Any

MAX_BYTES = 64 << 20
_PATIENCE = 2.0
_ANY_TYPE = 0


def in_pieces(window: Any) -> str:
    """Carry on with a paste that gave nothing, if its owner has offered an INCR transfer."""
    from pyglet.libs.x11 import xlib  # noqa: PLC0415 - other systems lack the library

    def take() -> tuple[int, bytes]:
        """Return the type and the bytes of what the owner has left, which may be nothing yet."""
        data, size, kind = window.get_single_property(window._window, mailbox, _ANY_TYPE)
        piece = string_at(data, size) if data else b""
        xlib.XFree(data)
        if kind:  # Deleting it asks for the next.
            xlib.XDeleteProperty(window._x_display, window._window, mailbox)
        return kind, piece

    mailbox, received = window._clipboard_atom, bytearray()
    if take()[0] != window._incr_atom:
        return ""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline and len(received) <= MAX_BYTES:
        kind, piece = take()
        if kind and not piece:
            return received.decode(errors="replace")
        if kind:
            received += piece
            deadline = time.monotonic() + _PATIENCE
        else:
            time.sleep(0.001)
    return ""
