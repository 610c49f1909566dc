"""Paints the rows of a report: a score as a bar, and a motif with its example."""

from functools import lru_cache

from game.coach import report_words
from game.coach.commentary import percent
from game.coach.report import Example, MotifCost, Tally
from game.i18n import _
from game.records import Node
from game.rules import parse_position
from game.rules.cell import cells_in
from game.ui.art import shapes, theme
from game.ui.boards.base import Board
from game.ui.boards.factory import board_for
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets import cards
from game.ui.widgets.buttons import tooltip
from game.ui.widgets.controls import Control, Controls

SCORE_HEIGHT = 36
MOTIF_HEIGHT = 108
EXAMPLE_HEIGHT = 84
_TRENDS = {
    "rarer": ("trending-down", theme.GOOD),
    "steady": ("arrow-right", theme.MUTED),
    "commoner": ("trending-up", theme.WARNING),
    None: ("circle-help", theme.MUTED),
}
_TOO_FEW = theme.mix(theme.GOOD, theme.BUTTON, 0.6)


def paint_highlight(controls: Controls, control: Control) -> None:
    """Make a row clickable, and light it under the pointer."""
    if control.click and (light := controls.add(control)):
        controls.canvas.panel(control.box, theme.mix(theme.PANEL, theme.WHITE, light / 2), radius=8)


def paint_score(controls: Controls, control: Control, tally: Tally, caption: str = "") -> None:
    """Paint a name and its results. The bar is faint, and has no figure, if they are too few."""
    canvas, known = controls.canvas, tally.games - tally.unknown
    paint_highlight(controls, control)
    figure, rest = control.box.inset(8, 3).cut_right(56, gap=6)
    rest, name = rest.cut_right(max(172, 0.52 * rest.width), gap=8)
    counts, rest = rest.cut_top(19, gap=1)
    bar = rest._replace(height=8)
    if caption:
        name, below = name.cut_top(16, gap=0)
        canvas.text(caption, below, theme.CAPTION, theme.MUTED)
    fits = not caption and canvas.text_width(control.name, theme.BODY) < name.width - 2
    canvas.text(control.name, name, theme.BODY if fits else theme.CAPTION)
    canvas.panel(bar, theme.BUTTON, radius=4)
    green = _TOO_FEW if tally.too_few else theme.GOOD
    for count, colour in ((tally.won + tally.drawn, theme.TILE_LIT), (tally.won, green)):
        if count:
            canvas.panel(bar._replace(width=max(8, bar.width * count / known)), colour, radius=4)
    won, _drawn, lost, unknown = report_words.counts(tally)
    if known or not tally.games:
        canvas.text(won, counts, theme.CAPTION)
        canvas.text(lost, counts, theme.CAPTION, theme.MUTED, "right")
    else:
        canvas.text(unknown, counts, theme.CAPTION, theme.MUTED)
    if tally.too_few or tally.score is None:
        canvas.text(_("too few"), figure, theme.CAPTION, theme.MUTED, "right")
    else:
        canvas.text(percent(tally.score), figure, theme.STRONG, align="right")
    tooltip(controls, control.box, report_words.tally_line(tally))


def paint_motif(canvas: Canvas, box: Box, motif: MotifCost, most: float) -> Box:
    """Paint a motif's worst case, its share of the greatest cost, and its trend.

    Return the place that is left for a button.
    """
    picture, rest = box.cut_left(box.height + 8, gap=10)
    _paint_board(canvas, picture, motif.games[0])
    label, rest = Box.around(rest.centre, rest.width, 74).cut_top(26, gap=6)
    place, rest = rest.cut_right(124, gap=10)
    bar, rest = rest.inset(0, 3).cut_top(10, gap=8)
    canvas.text(motif.label, label, theme.STRONG)
    cards.paint_meter(canvas, bar, motif.cost / most if most else 0, theme.WARNING)
    times = report_words.times(motif)
    count, rest = rest.cut_left(canvas.text_width(times, theme.SMALL) + 2, gap=10)
    icon, rest = rest.cut_left(16, gap=6)
    name, colour = _TRENDS[motif.trend]
    canvas.text(times, count, theme.SMALL, theme.MUTED)
    canvas.icon(name, icon.centre, 16, colour)
    canvas.text(report_words.trend(motif), rest, theme.SMALL, theme.MUTED)
    return place


def paint_example(canvas: Canvas, box: Box, example: Example) -> None:
    """Paint a game in which a motif came up: the board, the opponent, and the move."""
    picture, rest = box.cut_left(box.height + 8, gap=14)
    _paint_board(canvas, picture, example)
    move = _("Turn {number}: {move}").format(number=example.turn, move=example.move)
    cost, rest = rest.cut_right(64)
    above, below = Box.around(rest.centre, rest.width, 46).cut_top(24, gap=0)
    canvas.text(report_words.where(example), above, theme.STRONG)
    canvas.text(move, below, theme.SMALL, theme.MUTED)
    canvas.text(f"−{percent(example.cost)}", cost.inset(6, 0), theme.LABEL, theme.WARNING, "right")


def _paint_board(canvas: Canvas, box: Box, example: Example) -> None:
    """Paint the board after a bad move, with the cells of its reason marked."""
    board = _board(example.position)
    board.paint(canvas, box, bare=True)
    for cell in cells_in(" ".join(example.cells)):
        centre = board.centre_of(cell)
        canvas.picture_at(shapes.disc, centre, board.pitch, tint=theme.DANGER, alpha=0.5)


@lru_cache(maxsize=32)
def _board(fen: str) -> Board:
    """Return a board that shows a position."""
    return board_for(Node(parse_position(fen)))
