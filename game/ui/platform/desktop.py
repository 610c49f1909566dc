"""What differs between X11, Windows and macOS, and what pyglet 2.1 gets wrong on each."""

import re
import sys
from array import array
from collections.abc import Callable
from typing import Any

import arcade
import pyglet
from PIL import Image
from pyglet.image import ImageData

_PLAIN_DPI = 96
_LARGEST_SHARE = (0.95, 0.9)
"""Of the screen's width and height, leaving room for a title bar and a task bar."""


class _WindowWithoutDepth(pyglet.window.Window):  # type: ignore[misc]
    """Asks for no depth or stencil buffer, which arcade has no option for."""

    def __init__(self, *, config: pyglet.gl.Config, **options: Any) -> None:
        config.depth_size = config.stencil_size = 0
        super().__init__(config=config, **options)


class DesktopWindow(arcade.Window, _WindowWithoutDepth):
    """A resizable window that fits the screen, takes dropped files, and loses no key."""

    # arcade does not pass `file_drops` on, and pyglet reads this while it creates the window.
    _file_drops = property(lambda _self: True, lambda _self, _value: None)

    def __init__(self, title: str, size: tuple[int, int], *, visible: bool = True) -> None:
        screen, density = arcade.get_screens()[0], 1.0
        if sys.platform == "linux":
            type(screen).get_dpi = _xft_dpi  # type: ignore[method-assign]
        if sys.platform != "darwin":  # There sizes are in points, as they should be.
            # Left to stretch the window, pyglet overflows the screen and forgets its size.
            pyglet.options.dpi_scaling, density = "real", max(1, screen.get_scale())
        limits = zip(size, (screen.width, screen.height), _LARGEST_SHARE, strict=True)
        width, height = (round(min(side * density, room * share)) for side, room, share in limits)
        self._density, self._opening_size = density, (width, height)
        self.resized_to: tuple[int, int] | None = None
        """The last size outside full screen, in the units of `size`. None if never resized."""
        super().__init__(width, height, title, resizable=True, antialiasing=False, visible=visible)

    def on_resize(self, width: int, height: int) -> None:
        super().on_resize(width, height)
        if not self.fullscreen and (self.resized_to or (width, height) != self._opening_size):
            self.resized_to = round(width / self._density), round(height / self._density)

    def on_activate(self) -> None:
        self._forget_held_keys()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._forget_held_keys()

    def _forget_held_keys(self) -> None:
        """On X11 pyglet ignores a key for good once it has missed its release, as after F11."""
        getattr(self, "pressed_keys", set()).clear()

    def _event_text_symbol(self: Any, event: Any) -> Any:
        """Read a key on X11, through the outer window, which is where dead keys are composed."""
        event.xany.window = self._window
        return super()._event_text_symbol(event)

    def _event_drag_enter(self: Any, event: Any) -> None:
        """Accept a drag on X11. pyglet fails when the source offers three types or fewer."""
        source, flags, *types = event.xclient.data.l
        if flags & 1:
            super()._event_drag_enter(event)
        else:
            files = self._xdnd_atoms["text/uri-list"]
            self._xdnd_source, self._xdnd_version = source, flags >> 24
            self._xdnd_format = files if files in types else None


def _xft_dpi(screen: Any) -> int:
    """Read an X11 screen's density. pyglet fails on one with decimals."""
    from pyglet.libs.x11 import xlib  # noqa: PLC0415 - only X11 has it

    resources = xlib.XResourceManagerString(screen.display._display) or b""
    found = re.search(rb"^Xft\.dpi:\s*([1-9][0-9]*)", resources, re.MULTILINE)
    return int(found[1]) if found else _PLAIN_DPI


def icon_data(image: Image.Image) -> ImageData:
    """Convert an icon to the system's pixel layout, which pyglet would do very slowly."""
    pixels = array(
        "L" if sys.platform == "linux" else "I", array("I", image.tobytes("raw", "BGRA"))
    )
    order = "BGRA".ljust(pixels.itemsize, "A")
    return ImageData(*image.size, order, pixels.tobytes(), -len(order) * image.width)


def rows_down(scroll_y: float) -> float:
    """Convert a wheel movement to rows down the page. pyglet reverses it on macOS."""
    return scroll_y if sys.platform == "darwin" else -scroll_y


def key_name(keys: str) -> str:
    """Spell a shortcut as this keyboard has it."""
    return keys.replace("Ctrl", "Cmd") if sys.platform == "darwin" else keys


def before_quitting(save: Callable[[], None]) -> None:
    """Call something on Cmd+Q, after which macOS ends the process without returning to Python.

    The only sign that pyglet gives is to set `has_exit` on its Cocoa event loop.
    """
    if sys.platform == "darwin":
        loop: Any = type(pyglet.app.platform_event_loop)
        loop.has_exit = property(fset=lambda _loop, _value: save())
