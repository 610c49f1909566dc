"""Parts of cards (emblems, labels, bars), and the cards beside an exercise."""

from typing import Any

from pyglet.math import Vec2

from game import words
from game.app.exercise.state import ExerciseState
from game.career.exercises import Feedback
from game.i18n import _
from game.ui.art import shapes, theme
from game.ui.art.theme import Colour, Font
from game.ui.boards.base import Board
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import arch, burst, progress

PADDING = 18
BANNER_HEIGHT = 84


def paint_emblem(canvas: Canvas, box: Box, icon: str, colour: Colour, size: float = 48) -> Box:
    """Paint an icon on a tinted square at the left of a box, and return the rest."""
    place, rest = box.cut_left(size, gap=0.28 * size)
    square = Box.around(place.centre, size, size)
    canvas.panel(square, colour, radius=size / 4, alpha=0.16)
    canvas.icon(icon, square.centre, size / 2, colour)
    return rest


def paint_label(canvas: Canvas, box: Box, name: str, caption: str) -> None:
    """Paint a name over a smaller line, in the middle of a box's height."""
    above, below = Box.around(box.centre, box.width, 44).cut_top(24, gap=0)
    canvas.text(name, above, theme.STRONG)
    canvas.text(caption, below, theme.SMALL, theme.MUTED)


def paint_meter(canvas: Canvas, box: Box, share: float, colour: Colour) -> None:
    """Paint a bar that is filled to some share."""
    canvas.panel(box, theme.WHITE, radius=box.height / 2, alpha=0.08)
    if share > 0:  # In three parts, so that no width needs a picture of its own.
        middle = Box(
            box.left + box.height / 2, box.top, share * (box.width - box.height), box.height
        )
        for x in (middle.left, middle.right):
            canvas.picture_at(shapes.disc, Vec2(x, box.centre.y), box.height, tint=colour)
        canvas.rectangle(middle, colour)


def paint_steps(canvas: Canvas, box: Box, colours: list[Colour]) -> None:
    """Paint a bar in as many parts as there are colours."""
    parts = box.columns(len(colours), gap=min(5, box.width / len(colours) / 4))
    for part, colour in zip(parts, colours, strict=True):
        canvas.panel(part, colour, radius=box.height / 2)


def paint_instruction(canvas: Canvas, column: Box, board: Board, state: ExerciseState[Any]) -> Box:
    """Paint whose move it is and what to do, at the top of a column. Return the rest."""
    height = _height(canvas, state.instruction, column, theme.LEAD) + 20 * (state.steps > 1)
    card, column = column.cut_top(height + 44 + 2 * PADDING)
    canvas.card(card)
    header, body = card.inset(PADDING).cut_top(34)
    piece, header = header.cut_left(34, gap=12)
    board.paint_piece(canvas, piece.centre, 32, state.side)
    side = words.side_name(board.node.position.game, state.side)
    canvas.text(_("You play {side}").format(side=side), header, theme.STRONG)
    canvas.paragraph(state.instruction, body, theme.LEAD, theme.TEXT)
    if state.steps > 1:
        colours = [theme.GOOD if n < state.steps_done else theme.BUTTON for n in range(state.steps)]
        paint_steps(canvas, body.cut_bottom(6)[0], colours)
    return column


def paint_feedback(canvas: Canvas, column: Box, feedback: Feedback, share: float) -> Box:
    """Paint feedback at the top of a column, at a share of its animation. Return the rest."""
    solved = feedback.solved
    colour = theme.GOOD if feedback.correct else theme.DANGER
    height = _height(canvas, feedback.text, column, theme.BODY) + 8 if feedback.text else 0
    card, column = column.cut_top(min(column.height, height + 32 + 2 * PADDING))
    canvas.card(card, gradient=colour)
    header, body = card.inset(PADDING).cut_top(32, gap=8)
    badge, header = header.cut_left(32, gap=12)
    swell = 1 + 0.3 * arch(progress(share, 0.35))
    paint_mark(canvas, badge.centre, 32, correct=feedback.correct, zoom=swell)
    title = _("Solved") if solved else _("Right, go on") if feedback.correct else _("Not quite")
    if feedback.title:
        lines = len(canvas.wrap(feedback.title, header.width, theme.STRONG, most=2))
        header = Box.around(header.centre, header.width, lines * theme.STRONG.size * theme.LEADING)
        canvas.paragraph(feedback.title, header, theme.STRONG, colour)
    else:
        canvas.text(title, header, theme.HEADING, colour)
    if feedback.text:
        canvas.paragraph(feedback.text, body, colour=theme.TEXT)
    if solved:
        with canvas.above():
            burst(canvas, badge.centre, 80, share, theme.CONFETTI, seed=len(feedback.text))
    return column


def paint_mark(
    canvas: Canvas, centre: Vec2, size: float, *, correct: bool, zoom: float = 1
) -> None:
    """Paint a tick on a green disc, or a cross on a red one."""
    colour, sign = (theme.GOOD, shapes.tick) if correct else (theme.DANGER, shapes.cross)
    canvas.picture_at(shapes.disc, centre, size, tint=colour, zoom=zoom)
    canvas.picture_at(
        sign, centre, (0.52 if correct else 0.42) * size, tint=theme.BACKGROUND, zoom=zoom
    )


def _height(canvas: Canvas, text: str, column: Box, font: Font) -> float:
    """Return how tall a paragraph is on a card that fills a column's width."""
    lines = canvas.wrap(text, column.width - 2 * PADDING, font, most=7)
    return len(lines) * font.size * theme.LEADING
