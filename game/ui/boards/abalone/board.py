"""Paints the Abalone board, and passes clicks and drags to its `Gesture`."""

import math
from collections.abc import Sequence

from pyglet.math import Vec2

from game import words
from game.i18n import _
from game.records import Node
from game.rules import Cell, Move, Refusal, Side
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import BOARD, CELLS, RADIUS, ROWS
from game.rules.cell import cells_in
from game.ui.art import pieces, shapes, theme
from game.ui.boards.abalone import ejection
from game.ui.boards.abalone.choices import paint_choices
from game.ui.boards.abalone.hexagon import Hexagon
from game.ui.boards.abalone.marbles import Marbles
from game.ui.boards.base import Board
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas, cached_paint
from game.ui.render.motion import arch, progress, shake

_SELECT_RADIUS = 0.36
"""How near a marble's centre, in cells, a drag has to pass to select it."""
_HOLLOWS = tuple(Hexagon(Vec2(), 1, turned=False).centre_of(cell) for cell in CELLS)
_LABELS = [(str(row[0])[0], row[0], Cell(0, -1)) for row in ROWS] + [
    (str(digit + 1), Cell(max(0, digit - RADIUS), digit), Cell(-1, 0))
    for digit in range(2 * RADIUS + 1)
]
"""The name of each row and each diagonal, its first cell, and the way out of the board."""


class AbaloneBoard(Board):
    """Shows an `AbalonePosition`."""

    turnable = True
    colours = (theme.HOLE, theme.MARBLES[1])

    def __init__(self, node: Node) -> None:
        self._hexagon = Hexagon(Vec2(), 1, turned=False)
        super().__init__(node)

    def show(self, node: Node) -> None:
        super().show(node)
        assert isinstance(node.position, AbalonePosition)
        self._position = node.position
        self._marbles = Marbles(node.position, self.last)
        self._started = -math.inf

    def advance(self, node: Node) -> None:
        self.show(node)
        self._started, marbles = self.clock, self._marbles
        self.schedule_sound(*(Sound.PUSH, theme.IMPACT) if marbles.pushing else (Sound.ROLL, 0))
        self.animate_for(marbles.duration, trailing=theme.SHOCK if marbles.pushing else 0.1)
        if marbles.ejected:
            self.schedule_sound(Sound.EJECTION, marbles.duration)
            self.schedule_sound(Sound.SLOT, marbles.duration + theme.DROP)
            self.animate_for(marbles.duration + theme.DROP + theme.TO_SLOT, trailing=theme.SETTLE)

    def tagline(self) -> tuple[str, str]:
        goal = self._position.goal
        return _("Outnumber and push."), _("First to {count}").format(count=goal)

    def overlay_name(self) -> str:
        return _("Threats")

    def prompt(self) -> str:
        if self.gesture.choices:
            return _("choose an arrow")
        return _("choose a cell") if self.gesture.selection else _("choose a marble")

    def how_to(self) -> str:
        if self.gesture.choices:
            return words.refusal(Refusal.AMBIGUOUS_WAY)
        return (
            _("Click one of your marbles, or drag along a line of them"),
            _("Click where it goes, or another marble to add it"),
            _("Click where they go, or another marble to add it"),
            _("Click where they go"),
        )[len(self.gesture.selection)]

    def click(self, point: Vec2) -> Move | None:
        if not (cell := self.cell_at(point)):
            self.take_back()
            return None
        return self.gesture.tap(cell)

    def grab(self, start: Vec2, point: Vec2) -> bool:
        # Until the pointer leaves the marble it may be a shaky click.
        cell = self._hexagon.cell_at(start)
        return self._hexagon.cell_at(point) != cell and self.gesture.grab(cell)

    def carry(self, point: Vec2) -> None:
        cell = self._hexagon.cell_at(point)
        if self.centre_of(cell).distance(point) < _SELECT_RADIUS * self.pitch:
            self.gesture.sweep(cell)

    def drop(self, point: Vec2) -> Move | None:
        return self.gesture.drop(self._hexagon.cell_at(point))

    @property
    def pitch(self) -> float:
        return self._hexagon.pitch

    @property
    def cells(self) -> Sequence[Cell]:
        return CELLS

    def cell_at(self, point: Vec2 | None) -> Cell | None:
        cell = None if point is None else self._hexagon.cell_at(point)
        return cell if cell and cell.bit & BOARD else None

    def centre_of(self, cell: Cell) -> Vec2:
        return self._hexagon.centre_of(cell)

    def paint(self, canvas: Canvas, box: Box, *, bare: bool = False) -> None:
        across, down = pieces.TRAY_SIZE
        pitch = min(box.width / across, box.height / down)
        self._hexagon = Hexagon(box.centre, pitch, self.turned)
        age = self.clock - self._started
        fallen = age - self._marbles.duration if self._marbles.ejected else math.inf
        with canvas.shifted(shake(progress(fallen - theme.THUD, theme.SHAKE)) * (0.07 * pitch)):
            self._paint_parts(canvas, age, fallen, bare=bare)

    def _paint_parts(self, canvas: Canvas, age: float, fallen: float, *, bare: bool) -> None:
        """Paint the board `age` seconds after a move, and `fallen` after an ejected marble fell."""
        hexagon, marbles = self._hexagon, self._marbles
        tray = Box.around(hexagon.centre, *(side * hexagon.pitch for side in pieces.TRAY_SIZE))
        canvas.picture(pieces.tray, tray, _HOLLOWS)
        if not bare:
            if self.coordinates:
                self._paint_coordinates(canvas, hexagon)
            self._paint_shading(canvas)
            arriving = self._position.side.other if fallen < theme.DROP + theme.TO_SLOT else None
            ejection.paint_slots(canvas, hexagon, self._position, arriving)
        marbles.paint(canvas, hexagon, age, self._victory_jump)
        if bare:
            return
        if self.ending_age < 0:
            marbles.paint_trail(canvas, hexagon, age)
        if marbles.ejected and fallen >= 0:
            ejection.paint_ejection(canvas, hexagon, self._position, marbles.ejected, fallen)
        for cell in () if self.busy else self.marks:
            self._paint_threat(canvas, hexagon.centre_of(cell))
        if self.interactive:
            paint_choices(canvas, hexagon, self.gesture, *self._preview())

    @staticmethod
    def paint_piece(
        canvas: Canvas, centre: Vec2, size: float, side: Side, alpha: float = 1
    ) -> None:
        canvas.picture_at(pieces.ball, centre, size, theme.MARBLES[side], True, alpha=alpha)

    def _preview(self) -> tuple[Sequence[Move], Sequence[Cell]]:
        """Return what releasing the pointer here would do: its moves, or the cells it selects."""
        gesture, cell = self.gesture, self.cell_at(self.pointer)
        if self.dragging and self.pointer is not None:
            meaning = gesture.drop_meaning(self._hexagon.cell_at(self.pointer))
        elif cell and cell not in gesture.selection:
            if isinstance(meaning := gesture.tap_meaning(cell), str):
                return (), cells_in(meaning)
        else:
            return (), ()
        return meaning if isinstance(meaning, tuple) else (), ()

    def _victory_jump(self, side: Side, cell: Cell) -> float:
        """Return how high a marble jumps, in cells, as the winner's marbles celebrate."""
        if not self.outcome or self.outcome.winner != side:
            return 0
        return 0.35 * arch(progress(self.ending_age - 0.1 * cell.digit, 0.5))

    @staticmethod
    @cached_paint
    def _paint_coordinates(canvas: Canvas, hexagon: Hexagon) -> None:
        """Name each row and each diagonal on the rim, just before its first cell."""
        font = theme.Font(min(theme.CAPTION.size, 0.22 * hexagon.pitch))
        for text, first, way in _LABELS:
            centre = hexagon.centre_of(first) + hexagon.along(way) * 0.63
            canvas.text(text, Box.around(centre, 20, 20), font, theme.ENGRAVING, "centre")

    def _paint_shading(self, canvas: Canvas) -> None:
        """Tint and ring the shaded cells, widely enough to show round a marble."""
        cells, colour = self.shading
        for centre in map(self.centre_of, cells):
            canvas.picture_at(shapes.disc, centre, 1.02 * self.pitch, tint=colour, alpha=0.35)
            canvas.picture_at(shapes.ring, centre, 1.02 * self.pitch, 0.07, tint=colour)

    def _paint_threat(self, canvas: Canvas, centre: Vec2) -> None:
        """Flag a marble that can be ejected."""
        badge = centre + Vec2(0.3, -0.3) * self.pitch
        canvas.picture_at(shapes.ring, centre, 0.99 * self.pitch, 0.07, tint=theme.DANGER)
        canvas.picture_at(shapes.disc, badge, 22, tint=theme.DANGER)
        canvas.text("!", Box.around(badge, 20, 20), theme.LABEL, theme.BACKGROUND, "centre")
