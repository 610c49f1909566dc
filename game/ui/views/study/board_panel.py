"""The board's side of the study: the header, the chances, and the words under the board."""

from game.i18n import _
from game.rules import Side
from game.session import clock
from game.study.assessment import Assessment
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.study import captions
from game.ui.views.study.cursor import Cursor
from game.ui.widgets.buttons import Button, button, tooltip
from game.ui.widgets.chances import paint_bar, paint_graph
from game.ui.widgets.controls import Callback, Control, Controls

_Words = tuple[str, theme.Font, theme.Colour]
_HEADER = 46
_HEADING = 30
_GRAPH = 84
_CAPTION = 24
_BAR_WIDTH = 14
_BAR_SPEED = 9


class Surround:
    """Everything round the board."""

    def __init__(self, cursor: Cursor, assessment: Assessment) -> None:
        self.ending = ""
        """How the game ended, in words."""
        self._cursor, self._assessment = cursor, assessment
        self._bar = 0.5

    @property
    def _graphed(self) -> bool:
        return self._assessment.review.scored or self._assessment.reviewing

    def board_area(self, stage: Box) -> Box:
        """Return what is left for the board."""
        foot = _HEADING + (_GRAPH if self._graphed else _CAPTION)
        return stage.cut_top(_HEADER)[1].cut_bottom(foot, gap=4)[1].inset(_BAR_WIDTH + 14, 0)

    def tick(self, seconds: float, *, animated: bool) -> bool:
        """Move the bar towards the chances, and say whether it has moved."""
        chances = self._assessment.chances(self._cursor.node)
        gap = 0 if chances is None else chances - self._bar
        self._bar += gap * min(1, _BAR_SPEED * seconds) if animated and abs(gap) > 0.002 else gap
        return abs(gap) > 1e-9

    def paint_header(
        self, controls: Controls, stage: Box, ways: list[Button], details: Callback
    ) -> None:
        """Paint the ways out, the game's name, which leads to its details, and undo and redo."""
        cursor, study, rest = self._cursor, self._cursor.study, stage.cut_top(_HEADER)[0]
        for spec in ways:
            place, rest = rest.cut_left(44, gap=8)
            button(controls, place.inset(0, 1), spec)
        history, rest = rest.cut_right(84)
        names = rest.inset(8, 0)
        light = controls.add(Control(_("Game details"), rest, details))
        if light:
            controls.canvas.panel(rest, theme.mix(theme.BACKGROUND, theme.WHITE, light / 2))
        self._paint_names(controls.canvas, names)
        tooltip(controls, rest, _("Game details"))
        steps = (
            Button(_("Undo"), cursor.undo if study.can_undo else None, icon="undo-2"),
            Button(_("Redo"), cursor.redo if study.can_redo else None, icon="redo-2"),
        )
        for place, spec in zip(history.inset(0, 4).columns(2, gap=6), steps, strict=True):
            button(controls, place, spec)

    def paint_foot(self, controls: Controls, stage: Box, prompt: str) -> None:
        """Paint the bar, the name of the move or else a prompt, and the graph or a caption."""
        canvas, cursor, board = controls.canvas, self._cursor, self._cursor.board
        colours = board.colours[::-1] if board.turned else board.colours
        if self._assessment.analysis or self._assessment.chances(cursor.node) is not None:
            area = self.board_area(stage).inset(0, 20)
            bar = Box(stage.left + 4, area.top, _BAR_WIDTH, area.height)
            paint_bar(canvas, bar, 1 - self._bar if board.turned else self._bar, colours)
        foot, rest = stage.cut_bottom(_GRAPH if self._graphed else _CAPTION, gap=0)
        self._paint_heading(controls, rest.cut_bottom(_HEADING)[0].inset(0, 2), prompt)
        if self._graphed:
            review, turned = self._assessment.review, board.turned
            paint_graph(controls, foot, review, cursor.anchor, cursor.go_to, turned=turned)
            return
        caption = _("Press a key for the next move, or play any move")
        if not cursor.ahead:
            caption = self.ending * (cursor.anchor is cursor.node) or _("Play any move")
        canvas.text(caption, foot, theme.SMALL, theme.MUTED, "centre")

    def _paint_names(self, canvas: Canvas, box: Box) -> None:
        """Paint the title and the result, over the particulars and whether all is saved."""
        study, (above, below) = self._cursor.study, box.cut_top(26, gap=0)
        state = _("Not saved") if study.problem else _("Saved") * study.file.exists
        colour = theme.DANGER if study.problem else theme.GOOD
        title = captions.title(study.record), theme.HEADING, theme.TEXT
        particulars = captions.particulars(study.record), theme.CAPTION, theme.MUTED
        _paint_pair(
            canvas, above, title, (captions.result(study.record.result), theme.BODY, theme.MUTED)
        )
        _paint_pair(canvas, below._replace(height=18), particulars, (state, theme.CAPTION, colour))

    def _paint_heading(self, controls: Controls, box: Box, prompt: str) -> None:
        """Paint the name of the move between the clocks, or beside the way back to the game."""
        canvas, cursor, record = controls.canvas, self._cursor, self._cursor.study.record
        aside = cursor.anchor is not cursor.node
        times = None if aside else clock.times_at(record, cursor.node)
        if aside and not prompt:
            place = box.cut_right(canvas.text_width(_("Back to the game"), theme.LABEL) + 24)[0]
            button(controls, place, Button(_("Back to the game"), cursor.to_game))
        for side, left in zip(Side, times or (), strict=False):
            piece, figure = (box.cut_right if side else box.cut_left)(84)[0].cut_left(20, gap=6)
            cursor.board.paint_piece(canvas, piece.centre, 18, side)
            canvas.text(clock.shown(left), figure, theme.LABEL, theme.MUTED)
        text = prompt or captions.heading(record, cursor.node, aside=aside)
        canvas.text(text, box.inset(90 * bool(times), 0), theme.STRONG, align="centre")


def _paint_pair(canvas: Canvas, box: Box, head: _Words, tail: _Words) -> None:
    """Paint some words after others, which are shortened to make room."""
    room = box.width - (canvas.text_width(*tail[:2]) + 10 if tail[0] else 0)
    place, rest = box.cut_left(min(room, canvas.text_width(*head[:2]) + 1), gap=8)
    canvas.text(head[0], place, *head[1:])
    if tail[0]:
        canvas.text(tail[0], rest, *tail[1:])
