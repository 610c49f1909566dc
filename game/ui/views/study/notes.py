"""The panel where the move on the board is marked, commented, drawn on, promoted or deleted."""

from functools import partial

from game.i18n import _
from game.records.commands import drawings, mark_of, paragraphs
from game.records.tree import MARKS
from game.ui.art import shapes, theme
from game.ui.render.box import Box
from game.ui.views.study.cursor import Cursor
from game.ui.views.study.pen import Pen
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.controls import Controls
from game.ui.widgets.text_field import TextField

LONGEST_COMMENT = 20_000
_ROW = 30


class NotesPanel:
    """What is typed goes into the tree at once."""

    def __init__(self, cursor: Cursor, pen: Pen) -> None:
        self.field = TextField("", self._typed, limit=LONGEST_COMMENT, multiline=True)
        self._cursor, self._pen = cursor, pen
        self._shown = (cursor.node, -1)

    def line_buttons(self) -> list[Button]:
        """Return what can be done with the line on the board."""
        cursor = self._cursor
        aside = cursor.anchor is not cursor.node
        to_main = partial(cursor.promote, to_main_line=True)
        return [
            Button(_("Promote"), cursor.promote if aside else None, icon="chevron-up"),
            Button(_("Make main line"), to_main if aside else None, icon="chevrons-up"),
            Button(
                _("Delete from here"), cursor.delete if cursor.node.parent else None, icon="trash-2"
            ),
        ]

    def paint(self, controls: Controls, box: Box) -> None:
        """Paint the marks, the comment and the pens."""
        study, node = self._cursor.study, self._cursor.node
        if self._shown != (node, study.revision):
            self._shown, self.field.text = (node, study.revision), "\n".join(paragraphs(node))
        top, rest = box.cut_top(_ROW, gap=8)
        bottom, rest = rest.cut_bottom(_ROW, gap=8)
        places, marked = top.columns(len(MARKS) + 3, gap=4), mark_of(node).split()
        marks = [
            Button(
                mark,
                partial(study.mark, node, "" if mark in marked else mark) if node.parent else None,
                lit=mark in marked,
            )
            for mark in MARKS
        ]
        for place, spec in zip(places, [*marks, *self.line_buttons()], strict=True):
            button(controls, place, spec)
        hint = _("Comment on this move") if node.parent else _("Comment on the start position")
        self.field.paint(controls, rest, _("Comment text"), hint)
        self._paint_pens(controls, bottom, places[0].width)

    def _paint_pens(self, controls: Controls, box: Box, width: float) -> None:
        """Paint a button for each colour, and the eraser."""
        canvas, pen, node = controls.canvas, self._pen, self._cursor.node
        names = {"G": _("Green pen"), "R": _("Red pen"), "B": _("Blue pen"), "Y": _("Yellow pen")}

        def swatch(colour: str, place: Box, _ink: theme.Colour) -> None:
            canvas.picture_at(shapes.disc, place.centre, 17, tint=theme.HOLE)
            canvas.picture_at(shapes.disc, place.centre, 14, tint=theme.PENS[colour])

        specs = [
            Button(name, partial(pen.take, c), icon=partial(swatch, c), lit=pen.colour == c)
            for c, name in names.items()
        ]
        erase = partial(self._cursor.study.draw, node, None) if drawings(node) else None
        for spec in (*specs, Button(_("Erase the drawings"), erase, icon="eraser")):
            place, box = box.cut_left(width, gap=4)
            button(controls, place, spec)
        canvas.text(_("Or right-drag on the board"), box, theme.CAPTION, theme.MUTED, "right")

    def _typed(self, text: str) -> None:
        """Put the field's text on the move that it was showing."""
        study, node = self._cursor.study, self._shown[0]
        study.comment(node, text)
        self._shown = node, study.revision
