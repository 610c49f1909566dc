"""The review's tab: how well each side played, and what is wrong with the move on the board."""

from game.app.review.state import Summary
from game.i18n import _
from game.rules import Side
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.render.canvas import Align
from game.ui.views.study.base import StudyScreen
from game.ui.widgets.buttons import Button, button_row, tooltip
from game.ui.widgets.chances import GRADE_COLOURS
from game.ui.widgets.controls import Control, Controls


def paint_review(screen: StudyScreen, box: Box) -> None:
    """Paint the review so far, or the button that starts one."""
    controls, canvas, review = screen.controls, screen.controls.canvas, screen.state.review
    foot, rest = box.cut_bottom(32, gap=4)
    summary, verdict = review.summary, review.verdict
    if summary:
        sides, rest = rest.cut_top(24, gap=6)
        links, rest = rest.cut_bottom(22, gap=0)
        for side, column in zip(Side, sides.columns(2), strict=True):
            _paint_side(screen, column, summary, side)
        tooltip(controls, sides, _("Accuracy; inaccuracies, mistakes and blunders"))
        heading, rest = rest.cut_top(22, gap=0)
        colour = GRADE_COLOURS[verdict.grade] if verdict.grade else theme.TEXT
        for link in screen.buttons("lesson"):
            heading = _paint_link(controls, heading, link, "right")
        canvas.text(verdict.title, heading, theme.LABEL, colour)
        canvas.paragraph(verdict.text, rest, theme.SMALL)
        _paint_links(screen, links, summary)
    else:
        canvas.paragraph(verdict.text, rest.inset(20, 30), align="centre")
    button_row(
        controls, foot, screen.buttons("start-review", "better", "refutation", "next-mistake")
    )


def _paint_side(screen: StudyScreen, box: Box, summary: Summary, side: Side) -> None:
    """Paint a side's accuracy, and how many bad moves of each grade it made."""
    canvas, (piece, rest) = screen.controls.canvas, box.cut_left(20, gap=6)
    screen.board.paint_piece(canvas, piece.centre, 19, side)
    figure, rest = rest.cut_left(46, gap=0)
    canvas.text(summary.accuracy[side], figure, theme.LABEL)
    for grade, count in summary.counts[side].items():
        text = f"{count}{grade.value}"
        place, rest = rest.cut_left(canvas.text_width(text, theme.SMALL) + 2, gap=6)
        canvas.text(text, place, theme.SMALL, GRADE_COLOURS[grade])


def _paint_links(screen: StudyScreen, box: Box, summary: Summary) -> None:
    """Paint the review's progress or, once it is done, the ways to what it found."""

    def retry() -> None:
        screen.navigator.open_exercises(screen.controller.reviewer.exercises(), screen.come_back)

    controls = screen.controls
    if summary.status:
        colour = theme.DANGER if summary.done else theme.TEXT
        controls.canvas.text(summary.status, box, theme.SMALL, colour)
    elif link := next((b for b in screen.buttons("losing-turn", "story") if b.action), None):
        _paint_link(controls, box, link, "left")
    for link in screen.buttons("stop-review", "finish-review"):
        _paint_link(controls, box, link, "right")
    if screen.state.review.retry:
        _paint_link(controls, box, Button(screen.state.review.retry, retry), "right")


def _paint_link(controls: Controls, box: Box, link: Button, align: Align) -> Box:
    """Paint words that can be clicked at one end of a box, and return the rest."""
    width = controls.canvas.text_width(link.label, theme.SMALL) + 2
    place, rest = (box.cut_right if align == "right" else box.cut_left)(width)
    light = controls.add(Control(link.label, place, link.action))
    colour = theme.mix(theme.ACCENT, theme.WHITE, 4 * light)
    controls.canvas.text(link.label, place, theme.SMALL, colour)
    return rest
