"""Opening the window from a command, and what to do when there cannot be one."""

import gc
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.career.game_config import GameConfig
from game.cli.output import fail, warn
from game.cli.terminal import play_in_terminal
from game.engine.backends import backend_class
from game.i18n import _
from game.session.setup import Setup
from game.storage.profile import Profile

if TYPE_CHECKING:
    from game.ui.shell.router import Router
    from game.ui.shell.window import Window


def show(
    first_screen: Callable[["Router"], None], setup: Setup | None = None, analyst: str | None = None
) -> str | None:
    """Run the window until it is closed, or return why there cannot be one."""
    if sys.platform.startswith("linux") and not os.environ.get("DISPLAY"):
        return _("There is no display")
    backend_class()  # A missing back end is reported here, not by the child process.
    try:
        window = new_window(setup, analyst)
    except Exception as error:  # pyglet has a different one for each platform and library.
        return why_no_window(error)
    try:
        first_screen(window.router)
        window.run()
    finally:
        window.shut_down()
    return None


def new_window(setup: Setup | None = None, analyst: str | None = None) -> "Window":
    """Open the window, and exempt its objects from garbage collection, which delays frames."""
    gc.disable()
    try:
        from game.ui.platform.audio_device import open_audio_device  # noqa: PLC0415

        open_audio_device()
        from game.ui.shell.recovery import RecoveringWindow  # noqa: PLC0415 - no other command imports arcade

        return RecoveringWindow(setup, analyst)
    finally:
        gc.freeze()
        gc.enable()


def home() -> None:
    """Open the home screen. With no window, play the last chosen game in the terminal."""
    if problem := show(lambda router: router.open_home()):
        profile = Profile()
        settings = profile.settings.value
        fall_back(problem, profile, GameConfig.of(settings.menu, settings))


def fall_back(problem: str, profile: Profile, config: GameConfig) -> None:
    """Say in one line that there is no window, and play as text if someone is there to type."""
    if not sys.stdin or not sys.stdin.isatty():
        fail(_("{problem}: try `blocus play --terminal`").format(problem=problem))
    warn(_("{problem}: playing in the terminal").format(problem=problem))
    play_in_terminal(profile, config)


def why_no_window(error: Exception) -> str:
    """Say why no window can open, and what would help."""
    why = " ".join(str(error).split()).rstrip(".") or type(error).__name__
    if "Display" in type(error).__name__:
        return _("No window can open ({why})").format(why=why)
    if sys.platform != "linux":
        text = _("No window can open ({why}). It needs OpenGL 3.3: update the graphics driver")
        return text.format(why=why)
    text = _("No window can open ({why}). It needs OpenGL 3.3; on Debian, install {packages}")
    return text.format(why=why, packages="libgl1 libgl1-mesa-dri libegl1 libfontconfig1")
