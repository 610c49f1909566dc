"""The marbles on the board, and how those of the last move get to their cells."""

import math
from collections.abc import Callable

from arcade.easing import ease_in, ease_out, smoothstep
from pyglet.math import Vec2

from game.rules import Cell, Effects, Side
from game.rules.abalone import AbalonePosition
from game.rules.cell import cells_of
from game.ui.art import pieces, shapes, theme
from game.ui.boards.abalone.hexagon import MARBLE, Hexagon
from game.ui.render.canvas import Canvas, cached_paint
from game.ui.render.motion import arch, burst, dust, progress

_GAP = 1 - MARBLE
_SMALLEST_SHADOWED = 20
"""The size of a cell under which a shadow would not show."""


class Marbles:
    """A position's marbles. An `age` is in seconds since the move that led to it began."""

    def __init__(self, position: AbalonePosition, last: Effects | None) -> None:
        self._position = position
        self._owners = {cell: side for side in Side for cell in cells_of(position.marbles[side])}
        self._slides = slides = last.slides if last else ()
        self._way = next((s.origin.way_to(s.target) for s in slides if s.origin), Cell(0, 0))
        self.pushing = len({slide.side for slide in slides}) > 1
        self.ejected = next((slide for slide in slides if slide.ejected), None)
        self.duration = theme.PUSH if self.pushing else theme.SLIDE

    def paint(
        self, canvas: Canvas, hexagon: Hexagon, age: float, lift: Callable[[Side, Cell], float]
    ) -> None:
        """Paint every marble, even one being ejected. `lift` gives their heights, in cells."""
        pitch, way = hexagon.pitch, hexagon.along(self._way)
        rolling = {s.target: s.side for s in self._slides if age < self.duration}
        lifts = {cell: lift(side, cell) for cell, side in self._owners.items()}
        moving = {cell: self._owners[cell] for cell, height in lifts.items() if height} | rolling
        still = tuple(each for each in self._owners.items() if each[0] not in moving)
        travels = {cell: self._travel(side, age) for cell, side in rolling.items()}
        places = {c: hexagon.centre_of(c) - way * (1 - travels.get(c, 1)) for c in moving}
        for place in places.values():
            _paint_shadow(canvas, place, pitch)
        _paint_still(canvas, hexagon, still)
        for cell, side in moving.items():
            centre = places[cell] - Vec2(0, lifts.get(cell, 0) * pitch)
            canvas.picture_at(pieces.ball, centre, MARBLE * pitch, theme.MARBLES[side])
            if cell in travels:
                paint_roll_streaks(canvas, centre, way, travels[cell], arch(max(0, travels[cell])))
        if self.pushing:
            self._paint_impact(canvas, hexagon, age - theme.IMPACT)

    def paint_trail(self, canvas: Canvas, hexagon: Hexagon, age: float) -> None:
        """Put a chevron on each marble that has just moved."""
        for slide in self._slides:
            if not slide.ejected:
                canvas.picture_at(
                    shapes.chevron,
                    hexagon.centre_of(slide.target),
                    0.36 * hexagon.pitch,
                    tint=theme.TRAY if slide.side else theme.MUTED,
                    alpha=progress(age - self.duration, 0.1),
                    angle=hexagon.angle_of(self._way),
                )

    def _travel(self, side: Side, age: float) -> float:
        """Return how far a marble has rolled. A push draws back, strikes, holds, then shoves."""
        if not self.pushing:
            return smoothstep(progress(age, self.duration))
        wind_up = progress(age, theme.IMPACT)
        shove = ease_out(progress(age - theme.IMPACT - 0.05, theme.PUSH - theme.IMPACT - 0.05))
        if side == self._position.side:
            return shove
        return _GAP * ease_in(wind_up) - 0.2 * arch(wind_up**2) + (1 - _GAP) * math.pow(shove, 1.5)

    def _paint_impact(self, canvas: Canvas, hexagon: Hexagon, age: float) -> None:
        """Paint the shock, the sparks and the dust where the pushing marbles strike."""
        if not 0 < age < theme.SHOCK:
            return
        way, pitch = hexagon.along(self._way), hexagon.pitch
        pushers = (s.target for s in self._slides if s.side != self._position.side)
        contact = max(map(hexagon.centre_of, pushers), key=way.dot) - way * (MARBLE / 2)
        share, ring = age / theme.SHOCK, progress(age, 0.6 * theme.SHOCK)
        dust(canvas, contact, 0.8 * pitch, share, theme.TEXT)
        burst(canvas, contact, 0.7 * pitch, ring, (theme.ACCENT_LIT, theme.TEXT), 1, count=8)
        zoom = 0.2 + ease_out(ring)
        canvas.picture_at(shapes.ring, contact, 1.3 * pitch, 0.05, alpha=1 - ring, zoom=zoom)


@cached_paint
def _paint_still(canvas: Canvas, hexagon: Hexagon, marbles: tuple[tuple[Cell, Side], ...]) -> None:
    """Paint the marbles that rest in their hollows."""
    for cell, _side in marbles:
        _paint_shadow(canvas, hexagon.centre_of(cell), hexagon.pitch)
    for cell, side in marbles:
        size = MARBLE * hexagon.pitch
        canvas.picture_at(pieces.ball, hexagon.centre_of(cell), size, theme.MARBLES[side])


def _paint_shadow(canvas: Canvas, place: Vec2, pitch: float) -> None:
    """Paint a marble's shadow, if it is large enough to show."""
    if pitch > _SMALLEST_SHADOWED:
        shadow = Vec2(place.x + 0.05 * pitch, place.y + 0.07 * pitch)
        canvas.picture_at(pieces.shadow, shadow, MARBLE * pitch)


def paint_roll_streaks(
    canvas: Canvas, centre: Vec2, way: Vec2, travel: float, strength: float
) -> None:
    """Paint streaks across a rolling marble, without which it would seem to slide."""
    for phase in (-1.9, -0.9, 0.1):
        turn = phase + 2 * travel / MARBLE
        if (facing := math.cos(turn)) > 0:
            canvas.picture_at(
                shapes.glow,
                centre + way * 0.38 * math.sin(turn),
                round(way.length()),
                tint=theme.MUTED,
                alpha=0.5 * strength,
                zoom=(0.2 * facing, 0.2 + 0.8 * facing),
                angle=math.degrees(way.heading()),
            )
