"""Receives a large paste on X11, which comes in pieces that pyglet does not collect."""

import time
from ctypes import string_at
from typing import Any

MAX_BYTES = 64 << 20
_TIMEOUT_SECONDS = 2.0
_ANY_TYPE = 0


def paste_in_pieces(window: Any) -> str:
    """Finish a paste that came back empty because its owner began an INCR transfer."""
    from pyglet.libs.x11 import xlib  # noqa: PLC0415 - other systems lack the library

    def next_piece() -> tuple[int, bytes]:
        """Return the type and the bytes of the next piece, which may not be there yet."""
        data, size, kind = window.get_single_property(window._window, atom, _ANY_TYPE)
        piece = string_at(data, size) if data else b""
        xlib.XFree(data)
        if kind:  # Deleting it asks for the next.
            xlib.XDeleteProperty(window._x_display, window._window, atom)
        return kind, piece

    atom, received = window._clipboard_atom, bytearray()
    if next_piece()[0] != window._incr_atom:
        return ""
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while time.monotonic() < deadline and len(received) <= MAX_BYTES:
        kind, piece = next_piece()
        if kind and not piece:
            return received.decode(errors="replace")
        if kind:
            received += piece
            deadline = time.monotonic() + _TIMEOUT_SECONDS
        else:
            time.sleep(0.001)
    return ""
