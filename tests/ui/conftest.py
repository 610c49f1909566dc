import os
import sys

import pytest

from game.session.live import LiveGame
from tests.support import played


@pytest.fixture(autouse=True)
def display():
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        pytest.skip("no display: install the xvfb package")


@pytest.fixture
def ui(display):
    from game.ui.window import Window  # noqa: PLC0415 - importing these needs a display
    from tools.window.driver import Driver  # noqa: PLC0415

    window = Window()
    window.open_menu()
    driver = Driver(window)
    driver.settle()
    yield driver
    if not window.closed:
        window.close()


@pytest.fixture
def begin(ui):
    """Open a game after some moves, and return it."""

    def open_game(start, moves="", levels=(None, None), clock=None):
        live = LiveGame.start(played(start, moves), levels, ui.window.store, clock=clock)
        ui.window.open_game(live)
        ui.settle()
        return live

    return open_game
