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


@pytest.fixture(scope="module")
def browser():
    from tools.window.browser import chromium, chromium_path  # noqa: PLC0415 - not under Wine

    if not chromium_path():
        pytest.skip("no browser: install the chromium package")
    with chromium() as running:
        yield running


@pytest.fixture
def guest(browser):
    """Give a way to open a link in a new browser, none of which may meet a fault."""
    from tools.window.browser import Guest  # noqa: PLC0415

    guests = []

    def open_link(link, *options, animated=False, **named):
        guests.append(Guest(browser, *options, **named))
        guests[-1].page.emulate_media(reduced_motion="no-preference" if animated else "reduce")
        guests[-1].page.goto(link)
        return guests[-1]

    yield open_link
    for each in guests:
        each.page.context.close()
        assert each.faults == []
