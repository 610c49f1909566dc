"""The window as the desktop sees it: its size, its icon, and when it is drawn."""

import arcade
from pyglet.image import ImageData

from game.ui import theme
from game.ui.art import pieces
from game.ui.canvas import Canvas


class Frame(arcade.Window):
    """A resizable window that takes dropped files, and idles while nothing changes."""

    # arcade does not pass `file_drops` on, and pyglet reads this while it creates the window.
    _file_drops = property(lambda _self: True, lambda _self, _value: None)

    def __init__(self) -> None:
        self.stale = True
        """Whether the next frame would differ from the one on screen."""
        screen, (width, height) = arcade.get_screens()[0], theme.WINDOW_SIZE
        width, height = min(width, screen.width), min(height, screen.height - 60)
        super().__init__(width, height, "Blocus", resizable=True, antialiasing=False)
        self._decorate()
        self.easel = Canvas(self)  # pyglet has a `canvas` of its own.

    def fill_screen(self, wanted: bool) -> None:
        """Go to full screen, or come back."""
        if wanted != self.fullscreen:
            self.set_fullscreen(wanted)
            self._decorate()  # X11 has made a new window.
            self.stale = True

    def on_resize(self, width: int, height: int) -> None:
        super().on_resize(width, height)
        self.stale = True

    def on_expose(self) -> None:
        """Repaint what another window had covered."""
        self.stale = True

    def on_activate(self) -> None:
        self._forget_held_keys()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._forget_held_keys()

    def draw(self, dt: float) -> None:
        """Draw and flip only when something changed, which is what lets the window idle."""
        if self.stale:
            self.stale = False
            super().draw(dt)

    def _forget_held_keys(self) -> None:
        """On X11 pyglet ignores a key for good once it has missed its release, as after F11."""
        getattr(self, "pressed_keys", set()).clear()

    def _decorate(self) -> None:
        """Give the window its icon and its smallest size."""
        if not self.fullscreen:
            self.set_minimum_size(*theme.SMALLEST_WINDOW)
        icons = (pieces.icon(side, side) for side in (32, 128))
        self.set_icon(*(ImageData(*i.size, "RGBA", i.tobytes(), -4 * i.width) for i in icons))
