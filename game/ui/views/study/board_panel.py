"""The board's side of the study: the header, the chances, and the words under the board."""

from game.app.review.commands import Step
from game.i18n import _
from game.rules import Side
from game.session import clock
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.study.base import StudyScreen
from game.ui.widgets.buttons import Button, button, tooltip
from game.ui.widgets.chances import paint_bar, paint_graph
from game.ui.widgets.controls import Callback, Control

_Words = tuple[str, theme.Font, theme.Colour]
_HEADER = 46
_HEADING = 30
_GRAPH = 84
_CAPTION = 24
_BAR_WIDTH = 14
_BAR_SPEED = 9


class BoardPanel:
    """Paints everything round the board, and animates the bar of winning chances."""

    def __init__(self, screen: StudyScreen) -> None:
        self._screen = screen
        self._bar = 0.5

    def board_area(self, box: Box) -> Box:
        """Return the part of the panel's box that is left for the board."""
        foot = _HEADING + (_GRAPH if self._screen.state.review.summary else _CAPTION)
        return box.cut_top(_HEADER)[1].cut_bottom(foot, gap=4)[1].inset(_BAR_WIDTH + 14, 0)

    def tick(self, seconds: float, *, animated: bool) -> bool:
        """Move the bar towards the chances, and say whether it has moved."""
        chances = self._screen.state.chances
        gap = 0 if chances is None else chances - self._bar
        self._bar += gap * min(1, _BAR_SPEED * seconds) if animated and abs(gap) > 0.002 else gap
        return abs(gap) > 1e-9

    def paint_header(self, box: Box, buttons: list[Button], details: Callback) -> None:
        """Paint some buttons, the game's title, which opens its details, and undo and redo."""
        controls, rest = self._screen.controls, box.cut_top(_HEADER)[0]
        for spec in buttons:
            place, rest = rest.cut_left(44, gap=8)
            button(controls, place.inset(0, 1), spec)
        history, rest = rest.cut_right(84)
        if light := controls.add(Control(_("Game details"), rest, details)):
            controls.canvas.panel(rest, theme.mix(theme.BACKGROUND, theme.WHITE, light / 2))
        self._paint_title(controls.canvas, rest.inset(8, 0))
        tooltip(controls, rest, _("Game details"))
        steps = self._screen.buttons("undo", "redo")
        for place, spec in zip(history.inset(0, 4).columns(2, gap=6), steps, strict=True):
            button(controls, place, spec)

    def paint_foot(self, box: Box, prompt: str) -> None:
        """Paint the bar, the name of the move or else a prompt, and the graph or a caption."""
        screen, board, state = self._screen, self._screen.board, self._screen.state
        canvas, review = screen.controls.canvas, state.review
        colours = board.colours[::-1] if board.turned else board.colours
        if state.analysis or state.chances is not None:
            area = self.board_area(box).inset(0, 20)
            bar = Box(box.left + 4, area.top, _BAR_WIDTH, area.height)
            paint_bar(canvas, bar, 1 - self._bar if board.turned else self._bar, colours)
        foot, rest = box.cut_bottom(_GRAPH if review.summary else _CAPTION, gap=0)
        self._paint_heading(canvas, rest.cut_bottom(_HEADING)[0].inset(0, 2), prompt)
        if review.summary:
            paint_graph(screen.controls, foot, review, screen.send, turned=board.turned)
        else:
            canvas.text(review.caption, foot, theme.SMALL, theme.MUTED, "centre")

    def _paint_title(self, canvas: Canvas, box: Box) -> None:
        """Paint the title and the result, over the subtitle and whether the study is saved."""
        state, (above, below) = self._screen.state, box.cut_top(26, gap=0)
        title = state.title, theme.HEADING, theme.TEXT
        subtitle = state.subtitle, theme.CAPTION, theme.MUTED
        saved = state.saved, theme.CAPTION, theme.DANGER if state.problem else theme.GOOD
        _paint_pair(canvas, above, title, (state.result, theme.BODY, theme.MUTED))
        _paint_pair(canvas, below._replace(height=18), subtitle, saved)

    def _paint_heading(self, canvas: Canvas, box: Box, prompt: str) -> None:
        """Paint the name of the move between the clocks, or beside the way back to the game."""
        screen, review = self._screen, self._screen.state.review
        if review.in_variation and not prompt:
            back = Button(_("Back to the game"), screen.sender(Step("main-line")))
            place = box.cut_right(canvas.text_width(back.label, theme.LABEL) + 24)[0]
            button(screen.controls, place, back)
        for side, left in zip(Side, review.clocks or (), strict=False):
            piece, figure = (box.cut_right if side else box.cut_left)(84)[0].cut_left(20, gap=6)
            screen.board.paint_piece(canvas, piece.centre, 18, side)
            canvas.text(clock.shown(left), figure, theme.LABEL, theme.MUTED)
        place = box.inset(90 * bool(review.clocks), 0)
        canvas.text(prompt or review.heading, place, theme.STRONG, align="centre")


def _paint_pair(canvas: Canvas, box: Box, head: _Words, tail: _Words) -> None:
    """Paint two texts side by side. The first is shortened if both do not fit."""
    room = box.width - (canvas.text_width(*tail[:2]) + 10 if tail[0] else 0)
    place, rest = box.cut_left(min(room, canvas.text_width(*head[:2]) + 1), gap=8)
    canvas.text(head[0], place, *head[1:])
    if tail[0]:
        canvas.text(tail[0], rest, *tail[1:])
