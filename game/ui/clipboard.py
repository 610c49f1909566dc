"""Copying and pasting text that is not all ASCII."""

import sys

import arcade


class _MeasuredInBytes(str):
    """On X11 pyglet hands out `len(text)` bytes of UTF-8, which would cut accented text short."""

    __slots__ = ()

    def __len__(self) -> int:
        return len(self.encode())


def copy(window: arcade.Window, text: str) -> None:
    """Put text on the clipboard."""
    window.set_clipboard_text(_MeasuredInBytes(text) if sys.platform == "linux" else text)


def paste(window: arcade.Window) -> str:
    """Return the clipboard's text, or nothing if it holds something else."""
    try:
        return str(window.get_clipboard_text())[:]
    except (UnicodeDecodeError, UnboundLocalError):
        return ""
