"""Opening the window from a command, and what to do when there cannot be one."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.engine.backends import backend_class
from game.i18n import _
from game.session.setup import Setup

if TYPE_CHECKING:
    from game.ui.router import Router


def show(
    first_screen: Callable[["Router"], None], setup: Setup | None = None, analyst: str | None = None
) -> str | None:
    """Run the window until it is closed, or return why there cannot be one."""
    if sys.platform.startswith("linux") and not os.environ.get("DISPLAY"):
        return _("There is no display")
    backend_class()  # A missing back end is reported here, not by the child process.
    try:
        from game.ui.guard import GuardedWindow  # noqa: PLC0415 - no other command imports arcade

        window = GuardedWindow(setup, analyst)
    except Exception as error:  # pyglet has a different one for each platform and library.
        return why_no_window(error)
    try:
        first_screen(window.router)
        window.run()
    finally:
        window.shut_down()
    return None


def why_no_window(error: Exception) -> str:
    """Say what stands in the window's way, and what would help."""
    why = " ".join(str(error).split()).rstrip(".") or type(error).__name__
    if "Display" in type(error).__name__:
        return _("No window can open ({why})").format(why=why)
    if sys.platform != "linux":
        text = _("No window can open ({why}). It needs OpenGL 3.3: update the graphics driver")
        return text.format(why=why)
    text = _("No window can open ({why}). It needs OpenGL 3.3; on Debian, install {packages}")
    return text.format(why=why, packages="libgl1 libgl1-mesa-dri libegl1 libfontconfig1")
