"""Ejected marbles: their slots in the groove round the board, and their way there."""

import math

from arcade.easing import ease_out, ease_out_bounce, smoothstep
from pyglet.math import Vec2

from game.rules import Side, Slide
from game.rules.abalone import AbalonePosition
from game.ui.art import pieces, shapes, theme
from game.ui.boards.abalone.hexagon import MARBLE, Hexagon
from game.ui.boards.abalone.marbles import paint_roll_streaks
from game.ui.render.canvas import Canvas, cached_paint
from game.ui.render.motion import arch, burst, dust, progress

_EJECTED_SCALE = 0.58
"""The size of an ejected marble, relative to one on the board."""
_SPACING = 0.64
"""Between two slots, in cells."""
_SECTOR = math.tau / 6


def slots(hexagon: Hexagon, winner: Side, goal: int) -> list[Vec2]:
    """Return where a side keeps the marbles that it wins: along its own edge of the board."""
    down = pieces.GUTTER_APOTHEM * (1 if (winner == Side.FIRST) != hexagon.turned else -1)
    offsets = (Vec2(_SPACING * (index - (goal - 1) / 2), down) for index in range(goal))
    return [hexagon.centre + offset * hexagon.pitch for offset in offsets]


@cached_paint
def paint_slots(
    canvas: Canvas, hexagon: Hexagon, position: AbalonePosition, arriving: Side | None
) -> None:
    """Paint both sides' slots. The marble last won by `arriving` is not in its slot yet."""
    size = _EJECTED_SCALE * MARBLE * hexagon.pitch
    for side in Side:
        won = position.won(side) - (side == arriving)
        for index, centre in enumerate(slots(hexagon, side, position.goal)):
            if index < won:
                canvas.picture_at(pieces.ball, centre, size, theme.MARBLES[side.other], True)
            else:
                canvas.picture_at(shapes.ring, centre, 0.8 * size, 0.08, tint=theme.TRAY)


def paint_ejection(
    canvas: Canvas, hexagon: Hexagon, position: AbalonePosition, slide: Slide, age: float
) -> None:
    """Paint a marble that drops over the edge, rolls round the gutter and settles in its slot."""
    winner, pitch = slide.side.other, hexagon.pitch
    edge = hexagon.centre_of(slide.target)
    slot = slots(hexagon, winner, position.goal)[position.won(winner) - 1]
    start = (edge - hexagon.centre).heading()
    sweep = math.remainder((slot - hexagon.centre).heading() - start, math.tau)
    dropped, rolled = progress(age, theme.DROP), progress(age - theme.DROP, theme.TO_SLOT)
    heading, landing = start + sweep * smoothstep(rolled), _in_gutter(hexagon, start)
    centre = edge.lerp(_in_gutter(hexagon, heading), ease_out(dropped))

    dust(canvas, landing, 1.1 * pitch, progress(age - theme.THUD, 0.7), theme.MUTED)
    chips = theme.ACCENT, theme.TEXT, theme.TILE_LIT
    burst(canvas, landing, 1.2 * pitch, progress(age - theme.THUD, 0.6), chips, slide.target.number)
    if rolled < 1:
        zoom = 1 - (1 - _EJECTED_SCALE) * ease_out_bounce(dropped)
        canvas.picture_at(
            pieces.ball, centre, MARBLE * pitch, theme.MARBLES[slide.side], True, zoom=zoom
        )
        way = (_in_gutter(hexagon, heading + math.copysign(0.01, sweep)) - centre).normalize()
        turned = abs(heading - start) * pieces.GUTTER_APOTHEM % 1
        paint_roll_streaks(
            canvas, centre, way * pitch * _EJECTED_SCALE, turned, strength=arch(rolled)
        )
    elif (settled := progress(age - theme.DROP - theme.TO_SLOT, theme.SETTLE)) < 1:
        zoom = 0.4 + 0.6 * ease_out(settled)
        canvas.picture_at(
            shapes.ring, slot, pitch, 0.07, tint=theme.ACCENT, alpha=1 - settled, zoom=zoom
        )


def _in_gutter(hexagon: Hexagon, heading: float) -> Vec2:
    """Return the middle of the gutter, in a direction from the centre of the board."""
    reach = pieces.GUTTER_APOTHEM / math.cos(heading % _SECTOR - _SECTOR / 2)
    return hexagon.centre + Vec2.from_heading(heading, reach * hexagon.pitch)
