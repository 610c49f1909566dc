"""The window's size and icon, and the loop that draws it only when something has changed."""

import time

from pyglet import clock

from game.ui.art import pieces, theme
from game.ui.platform.desktop import DesktopWindow, icon_data
from game.ui.render.canvas import Canvas

_ACTIVE_INTERVAL, _IDLE_INTERVAL = 1 / 60, 1 / 12
_SECONDS_BEFORE_IDLE = 0.25


class BaseWindow(DesktopWindow):
    """A window that idles while nothing changes."""

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self._needs_redraw, self._idle = True, False
        self._updated_at = self._changed_at = time.perf_counter()
        width, height = map(max, size or theme.WINDOW_SIZE, theme.SMALLEST_WINDOW)
        super().__init__("Blocus", (width, height))
        self._set_icon_and_limits()
        self.ui_canvas = Canvas(self)  # pyglet already uses the name `canvas`.

    @property
    def needs_redraw(self) -> bool:
        """Whether the next frame would differ from the one on screen."""
        return self._needs_redraw

    @needs_redraw.setter
    def needs_redraw(self, needed: bool) -> None:
        self._needs_redraw = needed
        if needed:
            self._changed_at = time.perf_counter()
            self._set_idle(False)

    def apply_fullscreen(self, wanted: bool) -> None:
        """Go to full screen, or come back."""
        if wanted != self.fullscreen:
            self.set_fullscreen(wanted)
            self._set_icon_and_limits()  # X11 has made a new window.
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
        self._idle = False
        clock.unschedule(self._dispatch_frame)
        super().close()

    def _dispatch_frame(self, delta_time: float) -> None:
        """Update and draw once. pyglet's `delta_time` loses time whenever the rate changes."""
        before, self._updated_at = self._updated_at, time.perf_counter()
        self.dispatch_event("on_update", self._updated_at - before)
        if not self.closed:
            self.draw(self._updated_at - before)
            self._set_idle(self._updated_at - self._changed_at > _SECONDS_BEFORE_IDLE)

    def _set_idle(self, idle: bool) -> None:
        """Switch between the idle rate of updates and the active one."""
        if idle != self._idle:
            self._idle = idle
            self.set_update_rate(_IDLE_INTERVAL if idle else _ACTIVE_INTERVAL)

    def _set_icon_and_limits(self) -> None:
        """Give the window its icon and its smallest size."""
        if not self.fullscreen:
            self.set_minimum_size(*map(min, theme.SMALLEST_WINDOW, self.size))
        self.set_icon(*(icon_data(pieces.icon(side, side)) for side in (32, 128)))
