"""The window as the desktop sees it: its size, its icon, and when it is drawn."""

import time

from pyglet import clock

from game.ui.art import pieces, theme
from game.ui.platform.desktop import DesktopWindow, icon_data
from game.ui.render.canvas import Canvas

_TURN, _DOZING_TURN = 1 / 60, 1 / 20
_SECONDS_BEFORE_DOZING = 0.25


class BaseWindow(DesktopWindow):
    """A window that idles while nothing changes."""

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self._stale, self._dozing = True, False
        self._ticked = self._stirred = time.perf_counter()
        width, height = map(max, size or theme.WINDOW_SIZE, theme.SMALLEST_WINDOW)
        super().__init__("Blocus", (width, height))
        self._decorate()
        self.ui_canvas = Canvas(self)  # pyglet has a `canvas` of its own.

    @property
    def needs_redraw(self) -> bool:
        """Whether the next frame would differ from the one on screen."""
        return self._stale

    @needs_redraw.setter
    def needs_redraw(self, stale: bool) -> None:
        self._stale = stale
        if stale:
            self._stirred = time.perf_counter()
            self._doze(False)

    def apply_fullscreen(self, wanted: bool) -> None:
        """Go to full screen, or come back."""
        if wanted != self.fullscreen:
            self.set_fullscreen(wanted)
            self._decorate()  # X11 has made a new window.
            self.needs_redraw = True

    def on_resize(self, width: int, height: int) -> None:
        super().on_resize(width, height)
        self.needs_redraw = True

    def on_expose(self) -> None:
        """Repaint what another window had covered."""
        self.needs_redraw = True

    def draw(self, dt: float) -> None:
        """Draw and flip only when something changed, which is what lets the window idle."""
        if self.needs_redraw:
            self.needs_redraw = False
            super().draw(dt)

    def close(self) -> None:
        self._dozing = False
        clock.unschedule(self._dispatch_frame)
        super().close()

    def _dispatch_frame(self, delta_time: float) -> None:
        """Take a turn of the event loop. pyglet's own time loses some at each change of rate."""
        before, self._ticked = self._ticked, time.perf_counter()
        self.dispatch_event("on_update", self._ticked - before)
        if not self.closed:
            self.draw(self._ticked - before)
            self._doze(self._ticked - self._stirred > _SECONDS_BEFORE_DOZING)

    def _doze(self, dozing: bool) -> None:
        """Take fewer turns, or the usual number."""
        if dozing != self._dozing:
            self._dozing = dozing
            self.set_update_rate(_DOZING_TURN if dozing else _TURN)

    def _decorate(self) -> None:
        """Give the window its icon and its smallest size."""
        if not self.fullscreen:
            self.set_minimum_size(*map(min, theme.SMALLEST_WINDOW, self.size))
        self.set_icon(*(icon_data(pieces.icon(side, side)) for side in (32, 128)))
