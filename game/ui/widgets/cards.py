"""The cards beside an exercise: where it belongs, what it asks, and what came of a try."""

from pyglet.math import Vec2

from game import words
from game.career.exercises import Exercise, Feedback
from game.i18n import _
from game.records import Node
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


def paint_task(
    canvas: Canvas, column: Box, board: Board, exercise: Exercise, asked: Node, found: int
) -> Box:
    """Paint whose move it is and what to do, at the top of a column. Return the rest."""
    position, steps, task = asked.position, exercise.steps, exercise.instruction(asked)
    height = _height(canvas, task, column, theme.LEAD) + 20 * (steps > 1)
    card, column = column.cut_top(height + 44 + 2 * PADDING)
    canvas.card(card)
    header, body = card.inset(PADDING).cut_top(34)
    piece, header = header.cut_left(34, gap=12)
    board.paint_piece(canvas, piece.centre, 32, position.side)
    side = words.side_name(position.game, position.side)
    canvas.text(_("You play {side}").format(side=side), header, theme.STRONG)
    canvas.paragraph(task, body, theme.LEAD, theme.TEXT)
    if steps > 1:
        colours = [theme.GOOD if step < found else theme.BUTTON for step in range(steps)]
        paint_steps(canvas, body.cut_bottom(6)[0], colours)
    return column


def paint_verdict(canvas: Canvas, column: Box, feedback: Feedback, cheer: float) -> Box:
    """Paint a ruling at the top of a column, some way into its animation. Return the rest."""
    solved = feedback.correct and not feedback.replies
    colour = theme.GOOD if feedback.correct else theme.DANGER
    height = _height(canvas, feedback.text, column, theme.BODY) + 8 if feedback.text else 0
    card, column = column.cut_top(min(column.height, height + 32 + 2 * PADDING))
    canvas.card(card, gradient=colour)
    header, body = card.inset(PADDING).cut_top(32, gap=8)
    badge, header = header.cut_left(32, gap=12)
    swell = 1 + 0.3 * arch(progress(cheer, 0.35))
    paint_mark(canvas, badge.centre, 32, right=feedback.correct, zoom=swell)
    title = _("Solved") if solved else _("Right, go on") if feedback.correct else _("Not quite")
    canvas.text(title, header, theme.HEADING, colour)
    if feedback.text:
        canvas.paragraph(feedback.text, body, colour=theme.TEXT)
    if solved:
        with canvas.above():
            burst(canvas, badge.centre, 80, cheer, theme.CONFETTI, seed=len(feedback.text))
    return column


def paint_mark(canvas: Canvas, centre: Vec2, size: float, *, right: bool, zoom: float = 1) -> None:
    """Paint a tick on a green disc, or a cross on a red one."""
    colour, sign = (theme.GOOD, shapes.tick) if right else (theme.DANGER, shapes.cross)
    canvas.picture_at(shapes.disc, centre, size, tint=colour, zoom=zoom)
    canvas.picture_at(
        sign, centre, (0.52 if right else 0.42) * size, tint=theme.BACKGROUND, zoom=zoom
    )


def _height(canvas: Canvas, text: str, column: Box, font: Font) -> float:
    """Return how tall a paragraph is on a card that fills a column's width."""
    lines = canvas.wrap(text, column.width - 2 * PADDING, font, most=7)
    return len(lines) * font.size * theme.LEADING
