"""Measures the real window at 1280×800: start-up, idling, frame times, a review and memory."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.engine.ugi.client import Client
    from game.ui.window import Window

IDLE_SECONDS = 2
PLAY_SECONDS = 5
CLICK_INTERVAL = 0.4
REVIEW_PLIES = 100
SOLVABLE = "5/*3*/1x1o1/*3*/2*2 x"
"""Twenty open cells: the position on which the engine takes most memory."""

Script = Iterator[float]
"""Yields how long to let the window run before it goes on."""


def _idle(where: str) -> Script:
    """Measure the share of a core that the window takes when nothing moves."""
    yield 1
    wall, cpu = time.perf_counter(), time.process_time()
    yield IDLE_SECONDS
    print(
        f"Idle {where}: {(time.process_time() - cpu) / (time.perf_counter() - wall):.1%} of a core"
    )


def _animate(
    window: "Window", engine: "Client", game: str, variant: str, frames: list[float]
) -> Script:
    """Click through random moves, while a level 8 engine thinks without a break."""
    from game.career.pairing import Pairing
    from game.engine.ugi.query import Query
    from game.records import Node
    from game.rules import GAMES
    from game.rules.cell import cells_in
    from game.session.seats import Seat
    from tools.window.driver import Driver

    start, chance, driver = GAMES[game].starts[variant], random.Random(0), Driver(window)
    pairing = Pairing.new(Node(start), (Seat(), Seat()))
    window.router.open_game(pairing)
    frames.clear()
    yield 0.6
    _report("fading between screens", frames)
    deadline = time.perf_counter() + PLAY_SECONDS
    while time.perf_counter() < deadline and not pairing.record.outcome():
        move = chance.choice(
            sorted(m for m in pairing.record.end.position.legal_moves() if len(m) < 6)
        )
        for cell in cells_in(move):
            engine.ask(Query(pairing.record.root))
            engine.poll()
            driver.click(driver.cell(cell), pause=False)
            yield CLICK_INTERVAL
    _report(f"{game} {variant}", frames)


def _review(window: "Window", frames: list[float]) -> Script:
    """Time the review of a hundred plies of Abalone, as it fills in."""
    from game.engine.games import ENGINE_GAMES
    from game.records import Node, Record
    from game.rules import GAMES
    from game.ui.views.study.view import StudyView
    from tools.measure.players import computer

    root = node = Node(GAMES["abalone"].starts["belgian"])
    player, chance = computer(ENGINE_GAMES["abalone"].level(4), 0), random.Random(0)
    while node.ply < REVIEW_PLIES and not node.position.outcome():
        node = node.add(player(node.history(), chance))
    started = time.perf_counter()
    window.router.open_review(Record(root), window.router.open_menu)
    yield 0.6
    view = window.router.shown
    assert isinstance(view, StudyView)
    frames.clear()
    while not view.assessment.review.done:
        yield 0.05
    print(f"Review of {node.ply} plies: {time.perf_counter() - started:.1f} s")
    _report("during the review", frames)


def _report(what: str, frames: list[float]) -> None:
    """Print the times of the frames so far, and forget them."""
    times = sorted(1000 * frame for frame in frames)
    print(
        f"Frames, {what}: {sum(t <= 16 for t in times) / len(times):.1%} of {len(times)}"
        f" within 16 ms; median {times[len(times) // 2]:.1f} ms,"
        f" 95th percentile {times[len(times) * 95 // 100]:.1f} ms"
    )
    frames.clear()


def _script(window: "Window", launched: float, frames: list[float]) -> Script:
    """Take every measurement."""
    import psutil

    from game.engine.backends import backend_class
    from game.engine.ugi.client import Client
    from game.engine.ugi.query import Query
    from game.records import Node
    from game.rules import parse_position

    while not frames:
        yield 0.001
    print(f"Menu up after {time.time() - launched:.2f} s, on {window.ctx.info.RENDERER}")
    yield from _idle("in the menu")
    engine = Client(background=True)
    engine.greet()
    engine.wait()
    yield from _animate(window, engine, "blocus", "9", frames)
    yield from _animate(window, engine, "abalone", "belgian", frames)
    engine.cancel()
    yield from _idle("in a game")
    engine.ask(Query(Node(parse_position(SOLVABLE))))
    engine.wait()
    family = [psutil.Process(), *psutil.Process().children()]
    sizes = [process.memory_info().rss / 1e6 for process in family]
    print(f"Memory: {sum(sizes):.0f} MB (window {sizes[0]:.0f}, engine {sum(sizes[1:]):.0f})")
    if backend_class().name == "native":
        yield from _review(window, frames)


def _measure(launched: float) -> None:
    """Open the window as `blocus` does, and run the script in its event loop."""
    import pyglet

    import game.cli.launch  # noqa: F401 - part of the start-up
    from game.session.setup import Setup
    from game.ui.window import Window

    frames: list[float] = []

    class TimedWindow(Window):
        def draw(self, dt: float) -> None:
            if self.stale:
                started = time.perf_counter()
                super().draw(dt)
                self.ctx.finish()
                frames.append(time.perf_counter() - started)

    window = TimedWindow(Setup())
    window.router.open_menu()
    script = _script(window, launched, frames)

    def advance(_elapsed: float) -> None:
        if (delay := next(script, None)) is None:
            window.close()
        else:
            pyglet.clock.schedule_once(advance, delay)

    advance(0)
    window.run()


def main() -> None:
    """Measure in a fresh process, so that Python's own start counts too."""
    if len(sys.argv) > 1:
        _measure(float(sys.argv[1]))
    elif sys.platform == "linux" and not os.environ.get("DISPLAY"):
        print("The window is not measured: there is no display.")
    else:
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-m", "tools.measure.window", str(time.time())]
            sys.exit(subprocess.call(command, env={**os.environ, "BLOCUS_HOME": home}))


if __name__ == "__main__":
    main()
