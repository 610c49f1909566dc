"""Clicks and types in the real window, on a simulated clock: for tests and screenshots."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import arcade
from PIL import Image
from pyglet.event import EventDispatcher
from pyglet.math import Vec2

from game.career.game_config import GameConfig
from game.career.ladder import ladder
from game.career.local_game import LocalGame
from game.engine.ugi.client import Client
from game.records import Node
from game.rules import Cell, Move, Position
from game.rules.cell import cells_in
from game.session.clock import TimeControl
from game.session.seats import Seat
from game.ui.art import theme
from game.ui.shell.window import Window
from game.ui.views.board_screen import BoardScreen
from game.ui.views.game import LocalGameView
from game.ui.views.screen import Screen

Levels = tuple[int | None, int | None]
"""Our engine's level on each side, or None for a person."""

FRAME = 1 / 30
LEFT = arcade.MOUSE_BUTTON_LEFT


def clicks(position: Position, move: Move) -> tuple[Cell, ...]:
    """Return the cells that a move names, but for a line of marbles the cell ahead of it."""
    cells = cells_in(move)
    own = [slide for slide in position.effects(move).slides if slide.side == position.side]
    if len(cells) == 2 and len(own) > 1:
        return cells[0], cells[0].shifted(cells[0].way_to(cells[1]), len(own))
    return cells


class Driver:
    """Sends events through pyglet's handlers, and steps the frames itself."""

    def __init__(self, window: Window) -> None:
        os.environ["BLOCUS_HOST"] = "127.0.0.1"  # An invitation stays on this machine.
        self.window = window
        self.services = window.services
        self.services.background_reviews.enabled = False  # They would change files at any moment.
        self.router = window.router

    @property
    def screen(self) -> Screen:
        """The screen that is showing."""
        assert self.router.shown
        return self.router.shown

    @property
    def board_screen(self) -> BoardScreen:
        """The screen that is showing, which must have a board."""
        assert isinstance(self.screen, BoardScreen)
        return self.screen

    @property
    def clients(self) -> list[Client]:
        """Every engine that the window may be running."""
        screen = self.router.shown
        players = screen.local.engines.values() if isinstance(screen, LocalGameView) else ()
        clients = (user.client for user in (*players, *self.services.analysis_queues))
        return [client for client in clients if isinstance(client, Client)]

    @property
    def text(self) -> str:
        """All that the screen says."""
        self.screen.compose()
        return "\n".join(writing.text for writing in self.window.ui_canvas.text_lines)

    def send(self, event: str, *arguments: object) -> None:
        """Deliver one event."""
        # The window's own method would queue it, and a window cannot close from its queue.
        EventDispatcher.dispatch_event(self.window, event, *arguments)
        if not self.window.closed:
            self.window.dispatch_events()

    def run(self, seconds: float) -> None:
        """Let the window's time pass."""
        for _ in range(max(1, round(seconds / FRAME))):
            if not self.window.closed:
                self.send("on_update", FRAME)

    def until(self, condition: Callable[[], object], timeout: float = 60) -> None:
        """Run until something is true, which may depend on the engine."""
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"still waiting, on a screen that says:\n{self.text}")
            self.run(FRAME)
            time.sleep(0.002 * any(client.thinking for client in self.clients))

    def settle(self) -> None:
        """Wait for any change of screen, and draw a frame."""
        self.run(FRAME)
        self.until(lambda: self.window.closed or self.screen.settled)
        if not self.window.closed:
            self.window.draw(FRAME)

    def pixel(self, point: Vec2) -> tuple[int, int]:
        """Convert layout units to the window's mouse coordinates."""
        x, y = point * self.window.ui_canvas.scale
        return round(x), round(self.window.height - y)

    def hover(self, point: Vec2) -> None:
        """Move the pointer."""
        self.send("on_mouse_motion", *self.pixel(point), 0, 0)

    def leave(self) -> None:
        """Take the pointer out of the window."""
        self.send("on_mouse_leave", 0, 0)

    def click(self, point: Vec2, *, pause: bool = True) -> None:
        """Click, then wait long enough that the next click is not a double one."""
        self.hover(point)
        self.send("on_mouse_press", *self.pixel(point), LEFT, 0)
        self.send("on_mouse_release", *self.pixel(point), LEFT, 0)
        if pause:
            self.run(theme.DOUBLE_CLICK + FRAME)

    def drag(self, start: Vec2, end: Vec2, *, release: bool = True) -> None:
        """Drag from one point to another."""
        self.hover(start)
        self.send("on_mouse_press", *self.pixel(start), LEFT, 0)
        for share in (0.3, 0.7, 1):
            self.send("on_mouse_drag", *self.pixel(start.lerp(end, share)), 0, 0, LEFT, 0)
        if release:
            self.send("on_mouse_release", *self.pixel(end), LEFT, 0)
            self.run(theme.DOUBLE_CLICK + FRAME)

    def key(self, symbol: int, modifiers: int = 0) -> None:
        """Press a key."""
        self.send("on_key_press", symbol, modifiers)

    def type(self, text: str) -> None:
        """Type characters, each of which is a key too."""
        for character in text:
            self.key(ord(character.lower()))
            self.send("on_text", character)

    def controls(self, name: str) -> list[Vec2]:
        """Return the centres of the enabled controls of a name, in the order painted."""
        self.screen.compose()
        return [control.box.centre for control in self.screen.controls.all if control.name == name]

    def press(self, name: str, index: int = 0) -> None:
        """Click a control."""
        if not (found := self.controls(name)):
            raise LookupError(f"no control {name!r} on a screen that says:\n{self.text}")
        self.click(found[index], pause=False)
        self.settle()

    def follow(self, *names: str) -> None:
        """Click one control after another."""
        for name in names:
            self.press(name)

    def cell(self, name: str | Cell) -> Vec2:
        """Return where a cell is."""
        self.screen.compose()
        return self.board_screen.board.centre_of(cells_in(str(name))[0])

    def wait_for_turn(self) -> bool:
        """Wait until a person may move, and say whether that came before the game's end."""
        view = self.board_screen
        self.until(lambda: view.may_move or self.screen is not view)
        return self.screen is view

    def play(self, move: Move) -> None:
        """Make a move by clicks. A broadside's two ends are clicked, and then it is dragged."""
        self.wait_for_turn()
        cells = clicks(self.board_screen.board.node.position, move)
        for cell in cells[:2]:
            self.click(self.cell(cell))
        if cells[2:]:
            self.drag(self.cell(cells[0]), self.cell(cells[2]))

    def begin(
        self,
        start: Position,
        moves: str = "",
        levels: Levels = (None, None),
        clock: TimeControl | None = None,
    ) -> LocalGame:
        """Show a game after some moves, as if they had been played in it."""
        names = self.services.settings.names
        first, second = (
            Seat(level=level) if level else Seat(names[0] if any(levels) else name)
            for level, name in zip(levels, names, strict=True)
        )
        return self.open_game(GameConfig.new(Node(start), (first, second), clock), moves)

    def challenge(
        self, start: Position, opponent: int, moves: str = "", clock: TimeControl | None = None
    ) -> LocalGame:
        """Show a game against an opponent of the ladder, counted from 1, after some moves."""
        seats = Seat(self.services.settings.names[0]), ladder(start.game)[opponent - 1].seat
        return self.open_game(GameConfig.new(Node(start), seats, clock), moves)

    def open_game(self, config: GameConfig, moves: str = "") -> LocalGame:
        """Show a game after some moves."""
        for move in moves.split():
            config.record.end.add(move)
        self.router.open_game(config)
        self.settle()
        assert isinstance(self.screen, LocalGameView)
        return self.screen.local

    def resize(self, width: int, height: int) -> None:
        """Resize the window."""
        self.window.set_size(width, height)
        self.window.dispatch_events()
        self.window.flip()  # Mesa resizes its buffers at the next swap.
        self.window.needs_redraw = True
        self.settle()

    def picture(self) -> Image.Image:
        """Return what the window shows."""
        self.window.needs_redraw = True
        while self.window.needs_redraw:  # A frame has time for only so many new pictures.
            self.window.needs_redraw = False
            self.screen.on_draw()
        return arcade.get_image().convert("RGB")

    def screenshot(self, path: Path) -> None:
        """Save what the window shows."""
        self.picture().save(path)


@contextmanager
def scratch_window() -> Iterator[Driver]:
    """Open a window whose games and settings are thrown away afterwards."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["BLOCUS_HOME"] = home
        window = Window()
        try:
            window.router.open_home()
            yield Driver(window)
        finally:
            window.close()
