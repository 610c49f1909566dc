"""Winning chances: a bar for one position, and a graph for a whole game."""

from collections.abc import Callable

from pyglet.math import Vec2

from game.app.game.commands import LookRequest
from game.app.review.state import ReviewState
from game.study.judgement import Grade
from game.ui.art import shapes, theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.controls import Control, Controls

Colours = tuple[theme.Colour, theme.Colour]
GRADE_COLOURS = {
    Grade.INACCURACY: theme.DOUBT,
    Grade.MISTAKE: theme.WARNING,
    Grade.BLUNDER: theme.DANGER,
}
_DOTS = {Grade.INACCURACY: 7, Grade.MISTAKE: 10, Grade.BLUNDER: 13}
_FILL_STEPS = 25  # Each state of the graph is a texture, so it fills in by steps.


def paint_bar(canvas: Canvas, box: Box, share: float, colours: Colours) -> None:
    """Paint a bar whose lower part is the share of the side at the bottom of the board."""
    near, far = (theme.mix(colour, theme.TRAY, 0.45 * (max(colour) < 60)) for colour in colours)
    cap, middle = box.width / 2, box.inset(0, box.width / 2)
    canvas.panel(box.cut_top(2 * cap)[0], far if share < 1 else near, radius=cap)
    canvas.panel(box.cut_bottom(2 * cap)[0], near if share > 0 else far, radius=cap)
    parts = middle.cut_bottom(share * middle.height, gap=0)
    for part, colour in zip(parts, (near, far), strict=True):
        canvas.rectangle(part, colour)
    canvas.rectangle(Box.around(box.centre, box.width + 8, 1), theme.MUTED)


def paint_graph(
    controls: Controls,
    box: Box,
    review: ReviewState,
    send: Callable[[LookRequest], None],
    *,
    turned: bool,
) -> None:
    """Paint the chances of the side at the bottom of the board. Pressing goes to a move."""
    assert review.summary
    canvas, plot, steps = controls.canvas, box.inset(12, 10), max(1, review.plies)
    summary, shown = review.summary, len(review.summary.chances)
    shown -= 0 if summary.done else shown % (steps // _FILL_STEPS + 1)
    levels = tuple(1 - share if turned else share for share in summary.chances[:shown])

    def at(ply: int, level: float) -> Vec2:
        return Vec2(plot.left + plot.width * ply / steps, plot.bottom - plot.height * level)

    def seek(point: Vec2) -> None:
        send(LookRequest(max(0, round(steps * (point.x - plot.left) / plot.width))))

    controls.add(Control("graph", box, drag=seek))
    canvas.card(box)
    if len(levels) > 1:
        canvas.picture(shapes.area, plot, levels, steps, tint=theme.TRAY)
    canvas.rectangle(Box.around(plot.centre, plot.width, 1), theme.DISABLED)
    canvas.rectangle(Box.around(at(review.ply, 0.5), 2, box.height - 8), theme.GOOD)
    for ply, bad in summary.bad_moves.items():
        if ply < shown:
            centre, grade = at(ply, levels[ply]), bad.grade
            canvas.picture_at(shapes.disc, centre, _DOTS[grade], tint=GRADE_COLOURS[grade])
