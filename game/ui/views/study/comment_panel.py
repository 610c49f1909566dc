"""The tab where the move on the board is marked, commented, drawn on, promoted or deleted."""

from functools import partial

from game.app.study.commands import Comment, Mark
from game.i18n import _
from game.records.tree import MARKS
from game.ui.art import shapes, theme
from game.ui.render.box import Box
from game.ui.views.study.base import StudyScreen
from game.ui.views.study.pen import Pen
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.controls import Controls
from game.ui.widgets.text_field import TextField

LONGEST_COMMENT = 20_000
LINE_TOOLS = "promote", "make-main-line", "delete"
_ROW = 30


class CommentPanel:
    """Sends the comment to the controller as it is typed."""

    def __init__(self, screen: StudyScreen, pen: Pen) -> None:
        self.field = TextField("", self._typed, limit=LONGEST_COMMENT, multiline=True)
        self._screen, self._pen = screen, pen
        self._shown: object = None

    def paint(self, box: Box) -> None:
        """Paint the marks, the comment and the pens."""
        screen, controls, state = self._screen, self._screen.controls, self._screen.state
        if self._shown != (screen.node, state.revision):
            self._shown, self.field.text = (screen.node, state.revision), state.comment
        top, rest = box.cut_top(_ROW, gap=8)
        bottom, rest = rest.cut_bottom(_ROW, gap=8)
        places, move = top.columns(len(MARKS) + len(LINE_TOOLS), gap=4), screen.node.move
        marks = [
            Button(mark, screen.sender(Mark(mark)) if move else None, lit=mark in state.marks)
            for mark in MARKS
        ]
        for place, spec in zip(places, [*marks, *screen.buttons(*LINE_TOOLS)], strict=True):
            button(controls, place, spec)
        hint = _("Comment on this move") if move else _("Comment on the start position")
        self.field.paint(controls, rest, _("Comment text"), hint)
        self._paint_pens(controls, bottom, places[0].width)

    def _paint_pens(self, controls: Controls, box: Box, width: float) -> None:
        """Paint a button for each colour, and the eraser."""
        canvas, pen = controls.canvas, self._pen
        names = {"G": _("Green pen"), "R": _("Red pen"), "B": _("Blue pen"), "Y": _("Yellow pen")}

        def swatch(colour: str, place: Box, _ink: theme.Colour) -> None:
            canvas.picture_at(shapes.disc, place.centre, 17, tint=theme.HOLE)
            canvas.picture_at(shapes.disc, place.centre, 14, tint=theme.PENS[colour])

        specs = [
            Button(name, partial(pen.choose, c), icon=partial(swatch, c), lit=pen.colour == c)
            for c, name in names.items()
        ]
        for spec in (*specs, *self._screen.buttons("erase")):
            place, box = box.cut_left(width, gap=4)
            button(controls, place, spec)
        canvas.text(_("Or right-drag on the board"), box, theme.CAPTION, theme.MUTED, "right")

    def _typed(self, text: str) -> None:
        """Send the field's text, unless the board has moved on since the field was filled."""
        screen = self._screen
        if self._shown == (screen.node, screen.state.revision):
            screen.send(Comment(text))
            self._shown = screen.node, screen.state.revision
