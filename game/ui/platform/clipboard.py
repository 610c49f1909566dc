"""Copying and pasting text that is not all ASCII."""

import sys

import arcade

from game.ui.platform.x11_paste import paste_in_pieces


class _MeasuredInUtf8(str):
    """On X11 pyglet hands out `len(text)` bytes, which would cut accented text short."""

    __slots__ = ()

    def __len__(self) -> int:
        return len(self.encode())


class _MeasuredInUtf16(str):
    """On Windows it copies `len(text)` units and a terminator, but an emoji takes two."""

    __slots__ = ()

    def __len__(self) -> int:
        return len(self.encode("utf-16-le")) // 2


def copy(window: arcade.Window, text: str) -> None:
    """Put text on the clipboard."""
    measured = {"linux": _MeasuredInUtf8, "win32": _MeasuredInUtf16}.get(sys.platform, str)
    window.set_clipboard_text(measured(text))


def paste(window: arcade.Window) -> str:
    """Return the clipboard's text, or nothing if it holds something else."""
    try:
        text = str(window.get_clipboard_text())[:]
    except (UnicodeDecodeError, UnboundLocalError):
        return ""
    return text or (paste_in_pieces(window) if sys.platform == "linux" else "")
