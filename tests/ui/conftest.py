import os
import sys

import pytest

from game.rules import parse_position


@pytest.fixture(autouse=True)
def display():
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        pytest.skip("no display: install the xvfb package")


@pytest.fixture
def ui(display):
    from game.ui.shell.window import Window  # noqa: PLC0415 - importing these needs a display
    from tools.window.driver import Driver  # noqa: PLC0415

    window = Window()
    window.router.open_home()
    driver = Driver(window)
    driver.settle()
    yield driver
    if not window.closed:
        window.close()


@pytest.fixture
def begin(ui):
    """Open a game after some moves, and return its referee."""

    def open_game(start, *others, **named):
        position = parse_position(start) if isinstance(start, str) else start
        return ui.begin(position, *others, **named).referee

    return open_game
