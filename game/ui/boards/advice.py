"""What is drawn over any game's board: arrows, circles, a suggested move, a line of play."""

import math
from collections.abc import Sequence

from pyglet.math import Vec2

from game.rules import Cell, Effects, Move, Side
from game.ui.art import shapes, theme
from game.ui.art.theme import Colour
from game.ui.boards.base import Board
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas

_LONGEST_LINE = 4
"""Plies. More would bury the board."""


def paint_arrow(
    canvas: Canvas, board: Board, start: Cell, end: Cell, colour: Colour, *, dotted: bool = False
) -> None:
    """Paint an arrow with a dark edge, which shows on any piece."""
    tail, tip, width = board.centre_of(start), board.centre_of(end), min(0.7 * board.pitch, 44)
    if dotted:  # Dots, and then an arrow that is all head.
        way, length = (tip - tail).normalize(), tail.distance(tip) - 0.2 * width
        for step in range(round(length / (0.36 * width))):
            dot = tail + way * (0.36 * width * step)
            canvas.picture_at(shapes.disc, dot, 0.3 * width, tint=theme.HOLE, alpha=0.45)
            canvas.picture_at(shapes.disc, dot, 0.22 * width, tint=colour)
        tail += way * length
    box = Box.around(tail.lerp(tip, 0.5), round(tail.distance(tip)) + width, width)
    angle = math.degrees((tip - tail).heading())
    canvas.picture(shapes.pointer, box, 0.27, tint=theme.HOLE, alpha=0.45, angle=angle)
    canvas.picture(shapes.pointer, box, 0.19, tint=colour, angle=angle)


def paint_circle(canvas: Canvas, board: Board, cell: Cell, colour: Colour) -> None:
    """Ring a cell."""
    canvas.picture_at(shapes.ring, board.centre_of(cell), 0.96 * board.pitch, 0.08, tint=colour)


def paint_advice(canvas: Canvas, board: Board, move: Move, colour: Colour = theme.GOOD) -> None:
    """Paint an arrow for each piece that moves, a ring for a placement, a cross on a cell."""
    position = board.node.position
    _paint_move(canvas, board, position.side, position.effects(move), colour)


def paint_mistake(canvas: Canvas, board: Board, better: Move) -> None:
    """Paint the move that led to the board's node, and a better one.

    Colour is not all that tells them apart: the first is dotted and marked `?`, the second ticked.
    """
    assert board.node.parent
    before = board.node.parent.position
    played, best = before.effects(board.node.move), before.effects(better)
    _paint_move(canvas, board, before.side, played, theme.DANGER, dotted=True)
    _paint_move(canvas, board, before.side, best, theme.GOOD)
    for cell in filter(None, (_paths(before.side, played)[0][1], played.condemned)):
        badge = _paint_badge(canvas, board, cell, 1, theme.DANGER)
        canvas.text("?", badge, theme.LABEL, theme.BACKGROUND, "centre")
    for cell in filter(None, (_paths(before.side, best)[0][1], best.condemned)):
        badge = _paint_badge(canvas, board, cell, 2, theme.GOOD)
        canvas.picture_at(shapes.tick, badge.centre, 13, tint=theme.BACKGROUND)


def paint_line(canvas: Canvas, board: Board, moves: Sequence[Move]) -> None:
    """Paint the first of some legal moves in turn, numbered, with a ghost where each ends."""
    position, numbers = board.node.position, {}
    for number, move in enumerate(moves[:_LONGEST_LINE], 1):
        side, effects = position.side, position.effects(move)
        colour = theme.GOOD if number % 2 else theme.WARNING
        paths = _paths(side, effects)
        for _origin, target in paths:
            board.paint_piece(canvas, board.centre_of(target), 0.62 * board.pitch, side, 0.55)
        _paint_move(canvas, board, side, effects, colour)
        numbers[paths[0][1], number] = colour
        position = position.play(move)
    for (cell, number), colour in numbers.items():
        badge = _paint_badge(canvas, board, cell, number, colour)
        canvas.text(str(number), badge, theme.LABEL, theme.BACKGROUND, "centre")


def _paint_badge(canvas: Canvas, board: Board, cell: Cell, corner: int, colour: Colour) -> Box:
    """Paint a disc in a cell's corner (1 is the top left, 2 the top right), and return its box."""
    offset = Vec2.from_heading(math.tau * (corner - 2.5) / 4, 0.4 * board.pitch)
    badge = Box.around(board.centre_of(cell) + offset, 20, 20)
    canvas.picture_at(shapes.disc, badge.centre, badge.width, tint=colour)
    return badge


def _paths(side: Side, effects: Effects) -> list[tuple[Cell | None, Cell]]:
    """Return where a side's pieces go. An in-line move of several marbles is one long path."""
    paths = [(slide.origin, slide.target) for slide in effects.slides if slide.side == side]
    origins, targets = {origin for origin, _target in paths}, {target for _origin, target in paths}
    if origins & targets:
        return [((origins - targets).pop(), (targets - origins).pop())]
    return paths


def _paint_move(
    canvas: Canvas,
    board: Board,
    side: Side,
    effects: Effects,
    colour: Colour,
    *,
    dotted: bool = False,
) -> None:
    """Paint what a side's move does."""
    for origin, target in _paths(side, effects):
        if origin is None:
            paint_circle(canvas, board, target, colour)
        else:
            paint_arrow(canvas, board, origin, target, colour, dotted=dotted)
    if effects.condemned:
        centre = board.centre_of(effects.condemned)
        canvas.picture_at(shapes.cross, centre, 0.46 * board.pitch, tint=theme.HOLE, alpha=0.6)
        canvas.picture_at(shapes.cross, centre, 0.4 * board.pitch, tint=colour)
