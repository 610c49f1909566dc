"""Measures the browser edition in Chromium: its engine beside the native one, its start and a game.

The site is served on loopback, so the times leave out the network.
"""

import argparse
import contextlib
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

import psutil
from playwright.sync_api import Browser

from game.engine import bench
from game.engine.native import NativeBackend
from game.rules import parse_position
from game.rules.cell import cells_in
from game.web.links import position_fragment
from tools.web.probe import BrowserBackend
from tools.web.serving import QuietHandler, served
from tools.web.site import site_files, write_site
from tools.window.browser import FLAGS, Guest, chromium, chromium_path

ROUNDS = 3
SLICE = 0.004
"""A slowed browser runs for this many seconds at a time."""
LONGEST_FRAME = 25
"""In milliseconds. At 60 frames a second, a frame that took over 16 ms shows after 33."""
SOLVABLE = "5/*3*/1x1o1/*3*/2*2 x"
"""Twenty open cells: the largest position that the engine solves in a game."""

# Notes when each screen is first painted, and presses Play as soon as it shows if asked.
WATCH = """globalThis.painted = {};
new MutationObserver(() => {
  const { screen, python } = document.documentElement.dataset;
  if (python) globalThis.ready ??= Date.now() / 1000;
  requestAnimationFrame(() => setTimeout(() => {
    if (painted[screen]) return;
    painted[screen] = performance.now();
    if (screen === "home" && location.search) document.querySelector("[data-tool=play]").click();
  }));
}).observe(document, { subtree: true, attributeFilter: ["data-screen", "data-python"] });
addEventListener("pointerup", ({ timeStamp }) => globalThis.tapped = timeStamp, true);"""
FRAMES = """async () => {
  const frame = () => new Promise(requestAnimationFrame), gaps = [];
  while (document.querySelector(".board.live")) await frame();
  for (let last = await frame(); !document.querySelector(".board.live");) {
    gaps.push(-last + (last = await frame()));
  }
  return gaps;
}"""


class CountingHandler(QuietHandler):
    """Notes when each file is sent, and its size."""

    sent: ClassVar[list[tuple[float, int]]] = []

    def send_header(self, keyword: str, value: str) -> None:
        super().send_header(keyword, value)
        if keyword == "Content-Length":
            self.sent.append((time.time(), int(value)))


@contextlib.contextmanager
def _slowed(browser: Browser, factor: int) -> Iterator[None]:
    """Pause the whole browser most of the time. Chromium's own throttling leaves out workers."""
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    processes, done = [psutil.Process(each["id"]) for each in listed], threading.Event()

    def throttle() -> None:
        while factor > 1 and not done.wait(SLICE):
            for action, seconds in (("suspend", (factor - 1) * SLICE), ("resume", 0)):
                for process in processes:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        getattr(process, action)()
                time.sleep(seconds)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _visitor(browser: Browser, address: str) -> Guest:
    """Return a phone with nothing stored. Its page is a text of the site, so its process exists."""
    guest = Guest(browser)
    guest.page.context.set_default_timeout(180_000)
    guest.page.add_init_script(WATCH)
    guest.page.goto(f"{address}licences.txt")
    return guest


def measure_engine(browser: Browser, address: str) -> None:
    """Run the benchmark of `blocus bench` on the two engines in turn."""
    with _visitor(browser, address).page.context as context:
        (page := context.pages[0]).goto(address)
        page.wait_for_selector("html[data-python=ready]")
        subjects = BrowserBackend(page), bench.OwnBackend(NativeBackend())
        rows = bench.measure(subjects, lambda _name: None)
    for ours, native in zip(rows[::2], rows[1::2], strict=True):
        assert ours.nodes_per_second
        assert native.nodes_per_second
        print(
            f"{ours.position}: {ours.nodes_per_second:,} nodes a second, "
            f"{ours.nodes_per_second / native.nodes_per_second:.0%} of native's "
            f"{native.nodes_per_second:,}; signatures {ours.signature} and {native.signature}"
        )


def _visit(browser: Browser, guest: Guest, address: str, factor: int) -> tuple[float, float, float]:
    """Return the seconds until home and until a game are drawn, and the megabytes sent by then."""
    CountingHandler.sent.clear()
    with _slowed(browser, factor):
        guest.page.goto(f"{address}?play", wait_until="commit")
        guest.page.wait_for_function("() => globalThis.painted?.game", polling=200)
    home, game, ready = guest.page.evaluate("[painted.home, painted.game, ready]")
    return home / 1000, game / 1000, sum(n for at, n in CountingHandler.sent if at < ready) / 1e6


def measure_start(browser: Browser, address: str) -> None:
    """Open the site and press Play at once: on a first visit, then on a later one."""
    for factor in (1, 4):
        runs = []
        for _ in range(ROUNDS):
            guest = _visitor(browser, address)
            first = _visit(browser, guest, address, factor)
            guest.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            guest.page.goto(f"{address}licences.txt")
            runs.append((*first, *_visit(browser, guest, address, factor)))
            guest.page.context.close()
        medians = [statistics.median(column) for column in zip(*runs, strict=True)]
        for name, (home, game, size) in (("First", medians[:3]), ("Later", medians[3:])):
            print(
                f"{name} visit, CPU slowed {factor}×: home in {home:.2f} s, "
                f"a game in {game:.2f} s, after {size:.2f} MB"
            )


def measure_game(browser: Browser, address: str) -> None:
    """Play against full strength, and leave while it thinks."""
    guest = _visitor(browser, address)
    page, gaps, leaving = guest.page, [], []

    def press(tool: str, then: str) -> None:
        page.locator(f"[data-tool={tool}]").last.tap()
        page.wait_for_selector(then)

    def begin(case: bench.Case) -> None:
        page.goto(f"{address}#{position_fragment(case.position)}")
        press("play-computer", ".game-screen .board.live")
        guest.play(case.position, min(case.position.legal_moves()))

    for case in bench.CASES * ROUNDS:
        begin(case)
        gaps += page.evaluate(FRAMES)
        begin(case)
        page.wait_for_timeout(700)
        page.evaluate("delete painted.home")
        press("home", ".home-screen")
        page.wait_for_function("() => painted.home")
        leaving.append(page.evaluate("painted.home - tapped"))
    on_time = statistics.mean(gap < LONGEST_FRAME for gap in gaps)
    print(f"While the engine thinks: {on_time:.1%} of {len(gaps)} frames on time at 60 a second")
    print(f"Leaving a game: {statistics.median(leaving):.0f} ms, at worst {max(leaving):.0f} ms")
    page.context.close()


def measure_memory(browser: Browser, address: str) -> None:
    """Weigh the page's process through a first visit, then moves, hints and reviews.

    Playwright has the browser keep a copy of all that is downloaded, so it connects only later.
    """
    flags = *FLAGS, "--headless", "--no-sandbox", "--remote-debugging-port=0"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = [chromium_path() or "chromium", *flags, f"--user-data-dir={folder}", address]
        process, sizes = psutil.Popen(command, stderr=subprocess.DEVNULL), []

        def weigh(seconds: int) -> None:
            for _ in range(2 * seconds):
                time.sleep(0.5)
                with contextlib.suppress(psutil.NoSuchProcess, ValueError):
                    sizes.append(max(p.memory_full_info().pss for p in process.children(True)))

        try:
            weigh(20)
            port = Path(folder, "DevToolsActivePort").read_text().split()[0]
            attached = browser.browser_type.connect_over_cdp(f"http://127.0.0.1:{port}")
            page = attached.contexts[0].pages[0]
            for position in (bench.CASES[0].position, parse_position(SOLVABLE)):
                page.goto(f"{address}#{position_fragment(position)}")
                page.click("[data-tool=play-computer]")
                page.wait_for_selector(".game-screen .board.live")
                for cell in cells_in(min(position.legal_moves())):
                    page.click(f"[data-cell={cell}]", force=True)
                for control in ("[data-tool=hint]", "[data-tool=resign]", "dialog button"):
                    page.click(control)
                    weigh(3)
                page.wait_for_selector(".result-screen")
        finally:
            process.terminate()
            process.wait()
    print(f"Memory of the page and its workers: at most {max(sizes) / 1e6:.0f} MB")


PARTS = {
    "engine": measure_engine,
    "start": measure_start,
    "game": measure_game,
    "memory": measure_memory,
}


def main() -> None:
    """Build the site, and print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        write_site(files := site_files(), Path(name))
        print(f"The whole site: {sum(map(len, files.values())) / 1e6:.2f} MB")
        with served(Path(name), handler=CountingHandler) as address:
            for part in [only] if only else PARTS:
                PARTS[part](browser, address)


if __name__ == "__main__":
    main()
