"""The move being made: the selection, where it may go, and a translucent preview of the result."""

import math
from collections.abc import Sequence

from pyglet.math import Vec2

from game.app.gestures import Gesture
from game.rules import Cell, Move
from game.rules.abalone import AbalonePosition
from game.rules.cell import cells_in
from game.ui.art import pieces, shapes, theme
from game.ui.boards.abalone.hexagon import MARBLE, Hexagon
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas


def paint_choices(
    canvas: Canvas,
    hexagon: Hexagon,
    gesture: Gesture,
    moves: Sequence[Move],
    offered: Sequence[Cell],
) -> None:
    """Paint the selection, and the moves or the new selection that a click here would give."""
    position, moves = gesture.position, moves or gesture.choices
    assert isinstance(position, AbalonePosition)
    if offered:
        _paint_band(canvas, hexagon, offered, alpha=0.45)
    if len(moves) == 1:
        slides = position.effects(moves[0]).slides
        movers = [slide.origin for slide in slides if slide.origin and slide.side == position.side]
        _paint_ghosts(canvas, hexagon, position, moves[0], alpha=0.5)
        _paint_band(canvas, hexagon, movers)
        _paint_arrow(
            canvas,
            hexagon,
            _arrow_centre(hexagon, position, moves[0]),
            _direction(position, moves[0]),
        )
        return
    for move in moves:
        _paint_ghosts(canvas, hexagon, position, move, alpha=0.28)
    if gesture.selection:
        _paint_band(canvas, hexagon, gesture.selection)
    for name, move in gesture.options.arrows.items():
        centre = hexagon.centre_of(*cells_in(name))
        if move in moves:
            _paint_arrow(
                canvas, hexagon, centre, _direction(position, move), large=bool(gesture.choices)
            )
        elif not gesture.choices:
            canvas.picture_at(shapes.disc, centre, 0.2 * hexagon.pitch, tint=theme.ACCENT)


def _direction(position: AbalonePosition, move: Move) -> Cell:
    """Return a move's direction."""
    slide = position.effects(move).slides[0]
    assert slide.origin
    return slide.origin.way_to(slide.target)


def _arrow_centre(hexagon: Hexagon, position: AbalonePosition, move: Move) -> Vec2:
    """Return where a move's arrow goes: amid a broadside's targets, or just ahead of a line."""
    side, slides = position.side, position.effects(move).slides
    new = [s.target for s in slides if s.side == side and position.owner(s.target) != side]
    middle = hexagon.centre_of(new[0]).lerp(hexagon.centre_of(new[-1]), 0.5)
    return middle - hexagon.along(_direction(position, move)) * (0.5 if len(new) == 1 else 0)


def _paint_band(canvas: Canvas, hexagon: Hexagon, line: Sequence[Cell], alpha: float = 1) -> None:
    """Put an amber band round a line of marbles."""
    start, end, width = hexagon.centre_of(line[0]), hexagon.centre_of(line[-1]), hexagon.pitch
    box = Box.around(start.lerp(end, 0.5), (len(line) + 0.04) * width, 1.04 * width)
    radius, stroke = round(width * canvas.scale), max(2, round(0.055 * width * canvas.scale))
    angle = math.degrees((end - start).heading())
    canvas.picture(shapes.rounded, box, radius, tint=theme.ACCENT, alpha=0.13 * alpha, angle=angle)
    canvas.picture(shapes.outline, box, radius, stroke, tint=theme.ACCENT, alpha=alpha, angle=angle)


def _paint_ghosts(
    canvas: Canvas, hexagon: Hexagon, position: AbalonePosition, move: Move, alpha: float
) -> None:
    """Paint a translucent marble on each cell that a move changes, and ring one that it ejects."""
    for slide in position.effects(move).slides:
        centre, there = hexagon.centre_of(slide.target), position.owner(slide.target)
        size, colour = MARBLE * hexagon.pitch, theme.MARBLES[slide.side]
        if there is None:
            zoom = 0.75 if slide.ejected else 1
            canvas.picture_at(pieces.ball, centre, size, colour, alpha=alpha, zoom=zoom)
        elif there != slide.side:
            canvas.picture_at(pieces.ball, centre, size, colour, alpha=0.7, zoom=0.72)
        if slide.ejected:
            canvas.picture_at(shapes.ring, centre, 0.9 * size, 0.08, tint=theme.DANGER)


def _paint_arrow(
    canvas: Canvas, hexagon: Hexagon, centre: Vec2, way: Cell, *, large: bool = False
) -> None:
    """Paint an arrow on an amber disc. A large one is to be clicked."""
    size = (0.74 if large else 0.52) * hexagon.pitch
    canvas.picture_at(shapes.disc, centre, size, tint=theme.ACCENT)
    canvas.picture_at(
        shapes.arrow, centre, 0.56 * size, tint=theme.INK, angle=hexagon.angle_of(way)
    )
