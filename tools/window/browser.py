"""Works the guest's page in the system's Chromium, as a finger would: for tests and screenshots."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Locator, ViewportSize, sync_playwright

from game.rules import Move, Position
from game.rules.cell import cells_in

PHONE = ViewportSize(width=360, height=640)
LAPTOP = ViewportSize(width=1280, height=800)
FLAGS = (
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--disable-gpu", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


def chromium_path() -> str | None:
    """Return the browser, if it is installed."""
    return shutil.which("chromium")


@contextmanager
def chromium() -> Iterator[Browser]:
    """Run a browser that reaches loopback only."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


class Guest:
    """One person's browser: a phone with a touch screen, or a laptop."""

    def __init__(self, browser: Browser, size: ViewportSize = PHONE, locale: str = "en") -> None:
        self._touch = touch = size == PHONE
        context = browser.new_context(
            viewport=size, locale=locale, has_touch=touch, is_mobile=touch
        )
        self.page = context.new_page()
        self.faults: list[str] = []
        """Uncaught errors, and whatever the content security policy has refused."""
        self.page.on("pageerror", lambda error: self.faults.append(str(error.stack)))
        self.page.on("console", lambda m: self.faults.extend([m.text] * ("Policy" in m.text)))

    def sees(self, text: str) -> None:
        """Wait until some text shows."""
        self.page.get_by_text(text).locator("visible=true").first.wait_for()

    def button(self, name: str) -> Locator:
        """Return the last button of a name that shows."""
        return self.page.get_by_role("button", name=name, exact=True).last

    def press(self, name: str) -> None:
        """Press a button."""
        self.button(name).tap() if self._touch else self.button(name).click()

    def where(self, cell: object) -> tuple[float, float]:
        """Return a cell's place on the screen."""
        place = "cell => [cell.getScreenCTM().e, cell.getScreenCTM().f]"
        x, y = self.page.eval_on_selector(f"[data-cell={cell}]", place)
        return x, y

    def tap(self, *cells: object) -> None:
        """Touch or click some cells, once it is this side's turn."""
        self.page.wait_for_selector(".board.live")
        for cell in cells:
            (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*self.where(cell))

    def drag(self, *cells: object) -> None:
        """Flick a finger through some cells, at one speed whatever the machine's."""
        self.page.wait_for_selector(".board.live")
        session = self.page.context.new_cdp_session(self.page)
        first, *rest = ([{"x": x, "y": y}] for x, y in map(self.where, cells))
        steps = [("touchStart", first), *(("touchMove", at) for at in rest), ("touchEnd", [])]
        start = time.time()
        for index, (kind, points) in enumerate(steps):
            event = {"type": kind, "touchPoints": points, "timestamp": start + index / 200}
            session.send("Input.dispatchTouchEvent", event)

    def play(self, position: Position, move: Move) -> None:
        """Make a move that is not a broadside, by two taps at most."""
        first, *rest = cells_in(move)
        own = [slide for slide in position.effects(move).slides if slide.side == position.side]
        self.tap(first, *(first.shifted(first.way_to(cell), len(own)) for cell in rest))
