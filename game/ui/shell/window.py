"""The game's window, with the services that its screens share and the router between them."""

import gc
import sys
import time
from pathlib import Path

import filelock  # noqa: F401 - else the first move waits while saving imports these
import tenacity  # noqa: F401

from game.session.setup import Setup
from game.storage.settings import SettingsFile
from game.ui.context.services import Services
from game.ui.platform.base_window import BaseWindow
from game.ui.platform.desktop import before_quitting
from game.ui.shell.router import Router
from game.ui.views.exercises.rush import RushView
from game.ui.views.game import GameView


class Window(BaseWindow):
    """Handles the desktop's requests to open a dropped file and to close."""

    def __init__(self, setup: Setup | None = None, analyst: str | None = None) -> None:
        super().__init__(SettingsFile().value.window_size)
        self.services = Services(self, setup, analyst)
        self.router = Router(self, self.services)
        before_quitting(self.shut_down)
        self._module_count = len(sys.modules)

    def on_update(self, delta_time: float) -> None:
        """Run what goes on behind the screen. Reviews wait for any game or analysis."""
        self.router.tick(delta_time)
        screen, queues = self.router.shown, self.services.analysis_queues
        busy = isinstance(screen, GameView | RushView) or any(queue.busy for queue in queues)
        subject = screen.review_subject if screen else None
        self.services.background_reviews.tick(time.monotonic(), busy=busy, subject=subject)
        # The garbage collector would stall a frame on newly imported modules.
        if self._module_count != len(sys.modules):
            self._module_count = len(sys.modules)
            gc.freeze()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """Open or import the files dropped on the window."""
        self.router.take_dropped([Path(path) for path in paths])

    def on_close(self) -> None:
        """Close, asking first in the middle of a game."""
        self.router.confirm_leaving(self.close)

    def close(self) -> None:
        # pyglet closes it again when it is collected, which would unset any newer window.
        if not self.closed:
            self.shut_down()
            super().close()

    def shut_down(self) -> None:
        """Save the current screen and the window's size, and end every child process."""
        self.router.suspend()
        if self.router.shown:
            self.router.shown.on_hide_view()
        self.router.leave_room()
        if self.resized_to and self.resized_to != self.services.settings.window_size:
            self.services.profile.settings.change(window_size=self.resized_to)
        self.services.background_reviews.close()
        self.services.close_engines()
        self.services.profile.close()
