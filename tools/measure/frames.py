"""What is measured once the window is open. A frame is its input, its update and its drawing."""

import random
import time
from collections.abc import Callable

import psutil
import pyglet

from game.engine.backends import backend_class
from game.engine.game_specs import ENGINE_GAMES
from game.engine.ugi.client import Client
from game.engine.ugi.query import Query
from game.records import Node, Record
from game.rules import GAMES, Move, Position, parse_position
from game.ui.shell.window import Window
from game.ui.views.study.view import StudyView
from tools.measure.players import computer
from tools.window.driver import FRAME, Driver
from tools.window.tour import tour

IDLE_SECONDS = 3
PLIES = 12
REVIEW_PLIES = 100
SOLVABLE = "5/*3*/1x1o1/*3*/2*2 x"
"""Twenty open cells: the position on which the engine takes most memory."""


class TimedDriver(Driver):
    """Draws after each update, as the event loop does, and keeps each frame's milliseconds."""

    def __init__(self, window: Window, clock: Callable[[], float]) -> None:
        super().__init__(window)
        self.clock = clock
        self.meanwhile: Callable[[], object] = lambda: None
        """What is done between two frames, and not timed."""
        self._frames: list[float] = []
        self._spent = 0.0

    def send(self, event: str, *arguments: object) -> None:
        started = self.clock()
        super().send(event, *arguments)
        if drawn := event == "on_update" and self.window.needs_redraw:
            self.window.draw(FRAME)
            self.window.ctx.finish()
        self._spent += self.clock() - started
        if event == "on_update":
            self._frames += [1000 * self._spent] * drawn
            self._spent = 0
            self.meanwhile()
        elif event in ("on_mouse_motion", "on_mouse_press", "on_mouse_drag", "on_text"):
            self.run(FRAME)  # No hand does two such things within one frame.

    def take_frames(self) -> list[float]:
        """Return the times of the frames so far, and forget them."""
        frames, self._frames = self._frames, []
        return frames


def _report(what: str, frames: list[float]) -> None:
    """Print how long some frames took."""
    times = sorted(frames)
    print(
        f"Frames, {what}: {sum(t <= 16 for t in times) / len(times):.1%} of {len(times)}"
        f" within 16 ms; median {times[len(times) // 2]:.1f} ms, longest {times[-1]:.0f} ms"
    )


def _idle(driver: Driver, where: str) -> None:
    """Measure the share of a core that the real event loop takes when nothing moves."""
    driver.run(3)
    driver.picture()
    for seconds in (1, IDLE_SECONDS):
        wall, cpu = time.perf_counter(), time.process_time()
        pyglet.clock.schedule_once(lambda _elapsed: pyglet.app.exit(), seconds)
        pyglet.app.run(None)
    share = (time.process_time() - cpu) / (time.perf_counter() - wall)
    print(f"Idle {where}: {share:.1%} of a core")


def _roughest(position: Position, chance: random.Random) -> Move:
    """Choose at random among the moves that shift most pieces of the other side."""

    def harm(move: Move) -> int:
        slides = position.effects(move).slides
        return sum(1 + 2 * slide.ejected for slide in slides if slide.side != position.side)

    moves = sorted(position.legal_moves())
    return max(chance.sample(moves, min(80, len(moves))), key=harm)


def _play(driver: TimedDriver, engine: Client, start: Position) -> None:
    """Click through a game with pushes and ejections, while the engine thinks without a break."""
    referee, chance = driver.begin(start).referee, random.Random(0)

    def think() -> None:
        engine.poll()
        if not engine.thinking:
            engine.ask(Query(Node(start)))

    driver.take_frames()
    driver.meanwhile = think
    while referee.node.ply < PLIES and not referee.outcome:
        driver.play(_roughest(referee.node.position, chance))
    driver.meanwhile = lambda: None
    engine.cancel()
    _report(f"{start.game} with the engine thinking", driver.take_frames())


def _memory(engine: Client) -> None:
    """Measure the window and an opponent at its hungriest."""
    engine.ask(Query(Node(parse_position(SOLVABLE))))
    engine.wait()
    sizes = [p.memory_info().rss / 1e6 for p in (psutil.Process(), *psutil.Process().children())]
    print(f"Memory: {sum(sizes):.0f} MB (window {sizes[0]:.0f}, engine {sum(sizes[1:]):.0f})")


def _review(driver: TimedDriver) -> None:
    """Time the review of a hundred plies of Abalone, as it fills in."""
    root = node = Node(GAMES["abalone"].starts["belgian"])
    player, chance = computer(ENGINE_GAMES["abalone"].level(4), 0), random.Random(0)
    while node.ply < REVIEW_PLIES and not node.position.outcome():
        node = node.add(player(node.history(), chance))
    started = time.perf_counter()
    driver.router.open_review(Record(root), driver.router.open_home)
    driver.settle()
    view = driver.screen
    assert isinstance(view, StudyView)
    driver.until(lambda: view.controller.reviewer.review.done, timeout=300)
    print(f"Review of {node.ply} plies: {time.perf_counter() - started:.1f} s")
    _report("during the review", driver.take_frames())


def _every_screen(driver: TimedDriver) -> None:
    """Go through every screen, and name those that were slowest to come."""
    frames, longest = [], {}
    for scene in tour(driver):
        driver.run(FRAME)
        frames += (taken := driver.take_frames())
        longest[scene] = max(taken, default=0)
    _report(f"{len(longest)} scenes and the changes between them", frames)
    worst = sorted(longest, key=longest.__getitem__, reverse=True)[:6]
    print("  Longest:", ", ".join(f"{scene} {longest[scene]:.0f}" for scene in worst))


def measure(driver: TimedDriver) -> None:
    """Print every figure."""
    _idle(driver, "at home")
    engine = Client(background=True)
    engine.greet()
    engine.wait()
    for game, variant in (("blocus", "9"), ("abalone", "belgian")):
        _play(driver, engine, GAMES[game].starts[variant])
    _idle(driver, "in a game")
    _memory(engine)
    engine.close()
    if backend_class().name == "native":
        _every_screen(driver)
        _review(driver)
