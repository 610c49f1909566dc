"""The Abalone board: marbles that roll, push, and drop into the gutter."""

import contextlib
import math
from collections.abc import Sequence

from arcade.easing import ease_in, ease_out, ease_out_bounce, smoothstep
from pyglet.math import Vec2

from game.i18n import _
from game.records import Node
from game.rules import Cell, IllegalMoveError, Move, Side, Slide
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import BOARD, CELLS, RADIUS, ROWS
from game.rules.cell import cells_of
from game.ui import theme
from game.ui.art import pieces, shapes
from game.ui.boards.base import Board
from game.ui.boards.gestures.abalone import AbaloneGesture, Selection
from game.ui.boards.hexagon import Hexagon
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.motion import arch, burst, progress
from game.ui.speaker import Sound

# In cells.
_MARBLE = 0.86
_ARROW = 0.6
_CONTACT = 1 - _MARBLE
_SUNK = 0.62
"""The size of an ejected marble, beside one on the board."""
_TALLY = [Vec2(4.95 - 0.6 * k, 4.35 - 0.6 * row) for row in range(3) for k in range(3 - row)]


def _direction(slide: Slide) -> Cell:
    """Return the way that a marble goes."""
    assert slide.origin
    return slide.origin.way_to(slide.target)


class AbaloneBoard(Board):
    """Shows an `AbalonePosition`."""

    turnable = True
    colours = (theme.HOLE, theme.MARBLES[1])

    def __init__(self, node: Node) -> None:
        self.hexagon = Hexagon(Vec2(), 1, turned=False)
        self._grabbed = Vec2()
        super().__init__(node)

    def show(self, node: Node) -> None:
        super().show(node)
        assert isinstance(node.position, AbalonePosition)
        self._position = node.position
        self._gesture = AbaloneGesture(node.position)
        self._started = -math.inf
        slides = self.last.slides if self.last else ()
        self._pushing = len({slide.side for slide in slides}) > 1
        self._ejected = next((slide for slide in slides if slide.ejected), None)

    def advance(self, node: Node) -> None:
        self.show(node)
        self._started = self.clock
        leaving = theme.DROP + theme.TO_TALLY if self._ejected else 0
        self.animate_for(self._duration + leaving, afterglow=0.1)
        self.cue(*(Sound.PUSH, 0.35 * theme.PUSH) if self._pushing else (Sound.ROLL, 0))
        if self._ejected:
            self.cue(Sound.EJECTION, self._duration)

    def blurb(self) -> tuple[str, str]:
        return _("Outnumber and push."), _("Six marbles off wins.")

    def overlay_name(self) -> str:
        return _("Threats")

    def prompt(self) -> str:
        return _("choose an arrow") if self._gesture.selection else _("choose a marble")

    def how_to(self) -> str:
        if self._gesture.selection:
            return _("Click the rim of a marble beside it to move them side by side")
        return _("Click a marble and then where it goes, or drag it")

    def click(self, point: Vec2) -> Move | None:
        if not (cell := self.cell_at(point)):
            self.take_back()
            return None
        return self._gesture.click(cell, on_arrow=self._on_arrow(point))

    def grab(self, start: Vec2, point: Vec2) -> bool:
        # Until the pointer leaves the marble it may be a shaky click on an arrow there.
        cell = self.hexagon.cell_at(start)
        self._grabbed = self.hexagon.centre_of(cell)
        return self.hexagon.cell_at(point) != cell and self._gesture.grab(cell)

    def drop(self, point: Vec2) -> Move | None:
        offset = point - self._grabbed
        if offset.length() < self.hexagon.pitch / 2 or not self._gesture.selection:
            return None
        return self._gesture.move_towards(self.hexagon.way_of(offset))

    @property
    def begun(self) -> bool:
        return bool(self._gesture.selection)

    def take_back(self) -> None:
        self._gesture.selection = ()

    @property
    def pitch(self) -> float:
        return self.hexagon.pitch

    @property
    def cells(self) -> Sequence[Cell]:
        return CELLS

    def cell_at(self, point: Vec2 | None) -> Cell | None:
        cell = None if point is None else self.hexagon.cell_at(point)
        return cell if cell and cell.bit & BOARD else None

    def centre_of(self, cell: Cell) -> Vec2:
        return self.hexagon.centre_of(cell)

    def paint(self, canvas: Canvas, box: Box, *, bare: bool = False) -> None:
        width = min(box.width, box.height * pieces.TRAY_ASPECT)
        pitch = width / (2 * pieces.TRAY_RADIUS)
        self.hexagon = hexagon = Hexagon(box.centre, pitch, self.turned)
        canvas.picture(pieces.tray, Box.around(hexagon.centre, width, width / pieces.TRAY_ASPECT))
        for cell in CELLS:
            canvas.spot(pieces.hollow, hexagon.centre_of(cell), 0.6 * pitch)
        if bare:
            self._paint_marbles(canvas, ())
            return
        if self.coordinates:
            self._paint_coordinates(canvas)
        intent = self._intent() if self.interactive else None
        preview = self._position.effects(intent).slides if isinstance(intent, str) else ()
        self._paint_marbles(canvas, preview)
        self._paint_impact(canvas)
        self._paint_last_move(canvas)
        self._paint_tallies(canvas)
        for cell in () if self.busy else self.marks:
            self._paint_threat(canvas, hexagon.centre_of(cell))
        if self.interactive:
            self._paint_choices(canvas, intent, preview)

    @staticmethod
    def paint_piece(
        canvas: Canvas, centre: Vec2, size: float, side: Side, alpha: float = 1
    ) -> None:
        canvas.spot(pieces.ball, centre, size, theme.MARBLES[side], True, alpha=alpha)

    @property
    def _duration(self) -> float:
        """How long the last move's marbles roll."""
        return theme.PUSH if self._pushing else theme.SLIDE

    def _on_arrow(self, point: Vec2) -> bool:
        """Say whether a point is in the middle of its cell, where an arrow would be."""
        centre = self.hexagon.centre_of(self.hexagon.cell_at(point))
        return centre.distance(point) <= _ARROW / 2 * self.hexagon.pitch

    def _intent(self) -> Move | Selection | None:
        """Return what letting go of the pointer here would do."""
        with contextlib.suppress(IllegalMoveError):
            if self.pointer is not None and self.dragging:
                return self.drop(self.pointer)
            if self.pointer is not None and (cell := self.cell_at(self.pointer)):
                return self._gesture.intent(cell, on_arrow=self._on_arrow(self.pointer))
        return None

    def _travel(self, side: Side) -> float:
        """Return how far a marble of the last move has rolled. A push winds up, then strains."""
        share = progress(self.clock - self._started, self._duration)
        if not self._pushing:
            return smoothstep(share)
        wind_up = progress(share, 0.35)
        pushers = _CONTACT * ease_in(wind_up) - 0.13 * arch(wind_up)
        pushers += (1 - _CONTACT) * smoothstep(progress(share - 0.4, 0.6))
        return (
            pushers if side != self._position.side else max(0, pushers - _CONTACT) / (1 - _CONTACT)
        )

    def _paint_impact(self, canvas: Canvas) -> None:
        """Paint the shock where the pushing marbles strike."""
        share = progress(self.clock - self._started - 0.35 * theme.PUSH, 0.3)
        if self._pushing and self.last and 0 < share < 1:
            pushers = [slide for slide in self.last.slides if slide.side != self._position.side]
            way, pitch = self.hexagon.along(_direction(pushers[0])), self.hexagon.pitch
            front = max((self.hexagon.centre_of(slide.target) for slide in pushers), key=way.dot)
            contact, zoom = front - way * (_MARBLE / 2), 0.2 + ease_out(share)
            canvas.spot(shapes.ring, contact, 1.3 * pitch, 0.05, alpha=1 - share, zoom=zoom)

    def _paint_coordinates(self, canvas: Canvas) -> None:
        """Name each row and each diagonal, in the gutter just before its first cell."""
        labels = [(str(row[0])[0], row[0], Cell(0, -1)) for row in ROWS]
        labels += [
            (str(digit + 1), Cell(max(0, digit - RADIUS), digit), Cell(-1, 0))
            for digit in range(2 * RADIUS + 1)
        ]
        for text, first, way in labels:
            centre = self.hexagon.centre_of(first) + self.hexagon.along(way) * 1.17
            canvas.text(text, Box.around(centre, 20, 20), theme.SMALL, theme.MUTED, "centre")

    def _paint_marbles(self, canvas: Canvas, preview: tuple[Slide, ...]) -> None:
        """Paint the marbles on the board. Those of a previewed move lean its way."""
        hexagon, pitch = self.hexagon, self.hexagon.pitch
        arriving = {slide.target: slide for slide in (self.last.slides if self.last else ())}
        leaning = {slide.origin: _direction(slide) for slide in preview}
        marbles = []
        for side in Side:
            for cell in cells_of(self._position.marbles[side]):
                centre, roll = hexagon.centre_of(cell), None
                if cell in arriving and (travel := self._travel(side)) < 1:
                    way = hexagon.along(_direction(arriving[cell]))
                    centre, roll = centre - way * (1 - travel), (way, travel)
                elif cell in leaning:
                    centre += hexagon.along(leaning[cell]) * 0.12
                marbles.append((side, centre - Vec2(0, self._cheer(side, cell) * pitch), roll))
        for _side, centre, _roll in marbles:
            canvas.spot(
                shapes.glow,
                centre + Vec2(0.04, 0.09) * pitch,
                1.3 * pitch,
                tint=theme.BLACK,
                alpha=0.45,
            )
        for side, centre, roll in marbles:
            canvas.spot(pieces.ball, centre, _MARBLE * pitch, theme.MARBLES[side])
            if roll:
                self._paint_veins(canvas, centre, *roll)

    def _paint_veins(self, canvas: Canvas, centre: Vec2, way: Vec2, travel: float) -> None:
        """Paint the streaks that cross a rolling marble's face: else it would seem to slide."""
        for phase in (-1.9, -0.9, 0.1):
            turn = phase + 2 * travel / _MARBLE
            if (facing := math.cos(turn)) > 0:
                canvas.spot(
                    shapes.glow,
                    centre + way * 0.38 * math.sin(turn),
                    self.hexagon.pitch,
                    tint=theme.MUTED,
                    alpha=0.5 * arch(max(0, travel)),
                    zoom=(0.2 * facing, 0.2 + 0.8 * facing),
                    angle=math.degrees(way.heading()),
                )

    def _cheer(self, side: Side, cell: Cell) -> float:
        """Return how high a marble jumps in the wave that crosses the winner's side."""
        if not self.outcome or self.outcome.winner != side:
            return 0
        return 0.35 * arch(progress(self.finale_age - 0.1 * cell.digit, 0.5))

    def _paint_last_move(self, canvas: Canvas) -> None:
        """Put a chevron on each marble that has just moved."""
        shown = progress(self.clock - self._started - self._duration, 0.1)
        for slide in self.last.slides if self.last and self.finale_age < 0 else ():
            if not slide.ejected:
                canvas.spot(
                    shapes.chevron,
                    self.hexagon.centre_of(slide.target),
                    0.36 * self.hexagon.pitch,
                    tint=theme.TRAY if slide.side else theme.MUTED,
                    alpha=shown,
                    angle=self.hexagon.angle_of(_direction(slide)),
                )

    def _paint_threat(self, canvas: Canvas, centre: Vec2) -> None:
        """Flag a marble that can be ejected."""
        badge = centre + Vec2(0.3, -0.3) * self.pitch
        canvas.spot(shapes.ring, centre, 0.99 * self.pitch, 0.07, tint=theme.DANGER)
        canvas.spot(shapes.disc, badge, 22, tint=theme.DANGER)
        canvas.text("!", Box.around(badge, 20, 20), theme.LABEL, theme.BACKGROUND, "centre")

    def _slot(self, winner: Side, index: int) -> Vec2:
        """Return where a side keeps a marble that it has won: in the corner beside its own card."""
        across, down = _TALLY[index]
        near = (winner == Side.FIRST) != self.turned
        return self.hexagon.centre + Vec2(across, down if near else -down) * self.hexagon.pitch

    def _paint_tallies(self, canvas: Canvas) -> None:
        """Paint each side's six slots, and the marble on its way to one."""
        pitch, age = self.hexagon.pitch, self.clock - self._started - self._duration
        leaving = self._ejected if age < theme.DROP + theme.TO_TALLY else None
        for side in Side:
            won = self._position.score[side] - bool(leaving and leaving.side != side)
            for index in range(len(_TALLY)):
                centre = self._slot(side, index)
                canvas.spot(shapes.disc, centre, 0.42 * pitch, tint=theme.GUTTER)
                if index < won:
                    self.paint_piece(canvas, centre, _SUNK * _MARBLE * pitch, side.other)
        if leaving:
            edge, way = (
                self.hexagon.centre_of(leaving.target),
                self.hexagon.along(_direction(leaving)),
            )
            dropped, carried = (
                progress(age, theme.DROP),
                smoothstep(progress(age - theme.DROP, theme.TO_TALLY)),
            )
            centre = edge - way * (1 - self._travel(leaving.side)) + way * 0.1 * ease_out(dropped)
            slot = self._slot(leaving.side.other, self._position.score[leaving.side.other] - 1)
            zoom = 1 - (1 - _SUNK) * ease_out_bounce(dropped) + 0.45 * arch(carried)
            burst(canvas, edge, pitch, progress(age - 0.1, 0.55), (theme.ACCENT, theme.TEXT), 0)
            colour = theme.MARBLES[leaving.side]
            canvas.spot(pieces.ball, centre.lerp(slot, carried), _MARBLE * pitch, colour, zoom=zoom)

    def _paint_choices(
        self, canvas: Canvas, intent: Move | Selection | None, preview: tuple[Slide, ...]
    ) -> None:
        """Paint the selection, its arrows, and what the pointer would do."""
        hexagon, pitch = self.hexagon, self.hexagon.pitch

        def ring(centre: Vec2, colour: theme.Colour, alpha: float = 1) -> None:
            canvas.spot(shapes.ring, centre, 0.97 * pitch, 0.06, tint=colour, alpha=alpha)

        for slide in preview:
            assert slide.origin
            colour = theme.ACCENT if slide.side == self._position.side else theme.DANGER
            centre = hexagon.centre_of(slide.origin) + hexagon.along(_direction(slide)) * 0.12
            ring(centre, colour)
            canvas.spot(
                shapes.chevron,
                centre,
                0.45 * pitch,
                tint=colour,
                angle=hexagon.angle_of(_direction(slide)),
            )
            if slide.ejected:
                canvas.spot(shapes.cross, hexagon.centre_of(slide.target), 0.4 * pitch, tint=colour)
        for cell in () if preview else self._gesture.selection:
            ring(hexagon.centre_of(cell), theme.ACCENT)
        for cell in intent if isinstance(intent, tuple) else ():
            ring(hexagon.centre_of(cell), theme.ACCENT, alpha=0.6)
        for cell, arrow in self._gesture.arrows().items():
            centre, chosen = hexagon.centre_of(cell), arrow.move == intent
            alpha = 0.3 if preview and not chosen else 1
            face = theme.mix(theme.ACCENT, theme.WHITE, 0.35 * chosen)
            canvas.spot(shapes.disc, centre, _ARROW * pitch, tint=face, alpha=alpha)
            angle = hexagon.angle_of(arrow.way)
            canvas.spot(
                shapes.arrow, centre, 0.38 * pitch, tint=theme.BACKGROUND, alpha=alpha, angle=angle
            )
