"""A suggested move, drawn over any game's board from what the move does."""

import math

from pyglet.math import Vec2

from game.rules import Move
from game.ui import theme
from game.ui.art import shapes
from game.ui.boards.base import Board
from game.ui.box import Box
from game.ui.canvas import Canvas


def paint_advice(canvas: Canvas, board: Board, move: Move) -> None:
    """Paint an arrow for each piece that moves, a ring for a placement, a cross on a cell."""
    position, pitch = board.node.position, board.pitch
    effects = position.effects(move)
    own = [slide for slide in effects.slides if slide.side == position.side]
    origins, targets = {slide.origin for slide in own}, {slide.target for slide in own}
    paths = [(slide.origin, slide.target) for slide in own]
    if origins & targets:  # A line that moves along itself takes one long arrow.
        paths = [(*(origins - targets), *(targets - origins))]  # type: ignore[list-item]
    for origin, target in paths:
        end = board.centre_of(target)
        if origin is None:
            canvas.spot(shapes.ring, end, 0.66 * pitch, 0.11, tint=theme.GOOD)
        else:
            _paint_arrow(canvas, board.centre_of(origin), end, min(0.36 * pitch, 32))
    if effects.condemned:
        centre = board.centre_of(effects.condemned)
        canvas.spot(shapes.cross, centre, 0.46 * pitch, tint=theme.HOLE, alpha=0.6)
        canvas.spot(shapes.cross, centre, 0.4 * pitch, tint=theme.GOOD)


def _paint_arrow(canvas: Canvas, start: Vec2, end: Vec2, width: float) -> None:
    """Paint an arrow with a dark edge, which shows on any piece."""
    start = start + (end - start).normalize() * width / 2
    box = Box.around(start.lerp(end, 0.5), round(start.distance(end)), width)
    angle = math.degrees((end - start).heading())
    canvas.picture(shapes.pointer, box, 0.09, tint=theme.HOLE, alpha=0.7, angle=angle)
    canvas.picture(shapes.pointer, box, 0.03, tint=theme.GOOD, angle=angle)
