"""The base of each game's board: it shows a node, animates moves, and reads clicks and drags."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from pyglet.math import Vec2

from game.app.gestures import Gesture
from game.records import Node
from game.rules import Cell, Effects, Move, Outcome, Side
from game.study.game_insights import Marks
from game.ui.art import theme
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas


class Shading(NamedTuple):
    """The cells that an explanation is about."""

    cells: Sequence[Cell] = ()
    colour: theme.Colour = theme.DANGER


class Board(ABC):
    """A board on screen. Its gestures raise `IllegalMoveError` to say why they are refused."""

    turnable: ClassVar[bool] = False
    colours: ClassVar[tuple[theme.Colour, theme.Colour]]
    """Each side's colour in a graph."""

    def __init__(self, node: Node) -> None:
        self.turned = False
        self.interactive = False
        """Whether a person may move now."""
        self.pointer: Vec2 | None = None
        self.dragging = False
        self.coordinates = True
        self.marks: Marks = {}
        """What the overlay shows."""
        self.shading = Shading()
        self.clock = 0.0
        self.outcome: Outcome | None = None
        self._ended_at = math.inf
        self.show(node)

    def show(self, node: Node) -> None:
        """Jump to a node, dropping any animation and any half-made move."""
        self.node = node
        self.gesture = Gesture(node.position)
        self.last: Effects | None = node.parent.position.effects(node.move) if node.parent else None
        self.dragging, self.outcome = False, None
        self._busy_until = self._moving_until = self.clock
        self._sounds: list[tuple[float, Sound]] = []

    @abstractmethod
    def advance(self, node: Node) -> None:
        """Animate the move that leads to a node."""

    def animate_ending(self, outcome: Outcome, sound: Sound | None = None) -> None:
        """Animate the end of the game, after the last move's animation."""
        self.outcome, self._ended_at = outcome, max(self.clock, self._busy_until)
        self.animate_for(self._ended_at - self.clock + theme.FINALE)
        if sound:
            self.schedule_sound(sound, self._ended_at - self.clock)

    def schedule_sound(self, sound: Sound, delay: float = 0) -> None:
        """Play a sound after a delay, in step with the animation."""
        self._sounds.append((self.clock + delay, sound))

    def due_sounds(self) -> list[Sound]:
        """Return the sounds whose time has come, each only once."""
        due = [sound for moment, sound in self._sounds if moment <= self.clock]
        self._sounds = [each for each in self._sounds if each[0] > self.clock]
        return due

    @property
    def ending_age(self) -> float:
        """Seconds since the ending's animation began, and negative until then."""
        return self.clock - self._ended_at if self.outcome else -math.inf

    def animate_for(self, seconds: float, trailing: float = 0) -> None:
        """Make the next move wait `seconds`, and keep repainting for `trailing` seconds more."""
        self._busy_until = max(self._busy_until, self.clock + seconds)
        self._moving_until = max(self._moving_until, self.clock + seconds + trailing)

    @property
    def busy(self) -> bool:
        """Whether a move is still being shown."""
        return self.clock < self._busy_until

    def tick(self, seconds: float, speed: float = 1) -> bool:
        """Let time pass, and say whether the board needs painting. Speed 0 skips to the end."""
        moving = self.clock < self._moving_until
        if moving and not speed:
            self.clock = self._busy_until = self._moving_until
        self.clock += seconds * speed if moving else seconds
        return moving

    @abstractmethod
    def paint(self, canvas: Canvas, box: Box, *, bare: bool = False) -> None:
        """Paint the board as large as a box allows. `bare` leaves out coordinates and marks."""

    @property
    @abstractmethod
    def pitch(self) -> float:
        """The distance between two cells, as last painted."""

    @property
    @abstractmethod
    def cells(self) -> Sequence[Cell]:
        """Every cell of the board."""

    def first_focus(self) -> Cell:
        """Return where the keyboard's focus enters the board: a piece to move, or the middle."""
        position = self.node.position
        move = next(iter(position.legal_moves()), None)
        origin = position.effects(move).slides[0].origin if move else None
        return origin or self.cells[len(self.cells) // 2]

    @abstractmethod
    def cell_at(self, point: Vec2 | None) -> Cell | None:
        """Return the cell under a point."""

    @abstractmethod
    def centre_of(self, cell: Cell) -> Vec2:
        """Return where a cell was last painted."""

    @staticmethod
    @abstractmethod
    def paint_piece(
        canvas: Canvas, centre: Vec2, size: float, side: Side, alpha: float = 1
    ) -> None:
        """Paint a side's piece on its own."""

    @staticmethod
    def preview_node(start: Node) -> Node:
        """Return the position to show as a preview of a variant."""
        return start

    @abstractmethod
    def tagline(self) -> tuple[str, str]:
        """Describe the game in two short lines."""

    @abstractmethod
    def overlay_name(self) -> str:
        """Return the name of this game's overlay."""

    @abstractmethod
    def prompt(self) -> str:
        """Say what the mover should do next."""

    @abstractmethod
    def how_to(self) -> str:
        """Explain in one line how to do what `prompt` asks."""

    @abstractmethod
    def click(self, point: Vec2) -> Move | None:
        """Handle a click, and return the move that it completes."""

    @abstractmethod
    def grab(self, start: Vec2, point: Vec2) -> bool:
        """Try to start a drag from where the pointer was pressed, and say whether it did."""

    def carry(self, point: Vec2) -> None:  # noqa: B027 - most pieces only follow the pointer
        """Follow the pointer during a drag."""

    @abstractmethod
    def drop(self, point: Vec2) -> Move | None:
        """End a drag, and return the move that it completes."""

    @property
    def half_made(self) -> bool:
        """Whether part of a move has been played on the board."""
        return False

    @property
    def begun(self) -> bool:
        """Whether a move has been started: a pawn has stepped, or marbles are selected."""
        return bool(self.gesture.selection)

    def take_back(self) -> None:
        """Cancel the move that is being made."""
        self.gesture.cancel()
