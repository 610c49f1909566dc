"""The window as the desktop sees it: its size, its icon, and when it is drawn."""

from pyglet.image import ImageData

from game.ui import theme
from game.ui.art import pieces
from game.ui.canvas import Canvas
from game.ui.desktop import DesktopWindow


class Frame(DesktopWindow):
    """A window that idles while nothing changes."""

    def __init__(self) -> None:
        self.stale = True
        """Whether the next frame would differ from the one on screen."""
        super().__init__("Blocus", theme.WINDOW_SIZE)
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

    def draw(self, dt: float) -> None:
        """Draw and flip only when something changed, which is what lets the window idle."""
        if self.stale:
            self.stale = False
            super().draw(dt)

    def _decorate(self) -> None:
        """Give the window its icon and its smallest size."""
        if not self.fullscreen:
            self.set_minimum_size(*map(min, theme.SMALLEST_WINDOW, self.size))
        icons = (pieces.icon(side, side) for side in (32, 128))
        # In any other order, pyglet would rearrange the bytes with a regular expression.
        self.set_icon(
            *(ImageData(*i.size, "BGRA", i.tobytes("raw", "BGRA"), -4 * i.width) for i in icons)
        )
