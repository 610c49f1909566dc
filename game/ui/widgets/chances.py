"""Winning chances: a bar for one position, and a graph for a whole game."""

from collections.abc import Callable

from pyglet.math import Vec2

from game.records import Node
from game.study.review import Grade, Review
from game.ui import theme
from game.ui.art import shapes
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.widgets.controls import Control, Controls

Colours = tuple[theme.Colour, theme.Colour]
GRADE_COLOURS = {
    Grade.INACCURACY: theme.DOUBT,
    Grade.MISTAKE: theme.WARNING,
    Grade.BLUNDER: theme.DANGER,
}
_DOTS = {Grade.INACCURACY: 7, Grade.MISTAKE: 10, Grade.BLUNDER: 13}
_STAGES = 25  # Each state of the graph is a texture, so it fills in by stages.


def paint_bar(canvas: Canvas, box: Box, share: float, colours: Colours) -> None:
    """Paint the near side's share from the bottom, and the far side's above it."""
    canvas.panel(box.inset(-1.5), theme.TILE_LIT, radius=5)
    near, far = box.cut_bottom(share * box.height, gap=0)
    for part, colour in zip((near, far), colours, strict=True):
        canvas.block(part, colour)
    canvas.block(Box.around(box.centre, box.width + 8, 2), theme.MUTED)


def paint_graph(
    controls: Controls,
    box: Box,
    review: Review,
    current: Node,
    colours: Colours,
    choose: Callable[[Node], None],
    *,
    turned: bool,
) -> None:
    """Paint the chances so far, as the bar would show them. Pressing goes to a move."""
    canvas, plot, steps = controls.canvas, box.inset(12, 10), max(1, len(review.nodes) - 1)
    shown = len(review.chances)
    shown -= 0 if review.done else shown % (steps // _STAGES + 1)
    levels = tuple(1 - share if turned else share for share in review.chances[:shown])

    def at(ply: int, level: float) -> Vec2:
        return Vec2(plot.left + plot.width * ply / steps, plot.bottom - plot.height * level)

    def seek(point: Vec2) -> None:
        ply = round(steps * (point.x - plot.left) / plot.width)
        choose(review.nodes[min(max(ply, 0), len(review.nodes) - 1)])

    controls.add(Control("graph", box, drag=seek))
    canvas.panel(box, theme.PANEL)
    if len(levels) > 1:
        near, far = (theme.mix(theme.PANEL, colour, 0.42) for colour in colours)
        canvas.block(plot._replace(width=plot.width * (shown - 1) / steps).inset(1), far)
        canvas.picture(shapes.area, plot, levels, steps, tint=near)
    canvas.block(Box.around(plot.centre, plot.width, 1), theme.TILE_LIT)
    canvas.block(Box.around(at(current.ply, 0.5), 2, box.height - 8), theme.GOOD)
    for judgement in review.judgements[: max(0, shown - 1)]:
        if grade := judgement.grade:
            centre = at(judgement.node.ply, levels[judgement.node.ply])
            canvas.spot(shapes.disc, centre, _DOTS[grade] + 3, tint=theme.HOLE)
            canvas.spot(shapes.disc, centre, _DOTS[grade], tint=GRADE_COLOURS[grade])
