"""The panel of the engine's best lines."""

from collections.abc import Sequence
from functools import partial

from game import words
from game.engine.ugi.query import Answer
from game.i18n import _
from game.rules import Move
from game.study import commentary
from game.study.analysis import LINES
from game.study.assessment import Assessment
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.views.help_gate import HelpGate
from game.ui.views.study.cursor import Cursor
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.controls import Control, Controls

_ROW = 27
_SHOWN_PLIES = 8


class LinesPanel:
    """One button while the engine is off. A line is shown by pointing, and kept by clicking."""

    def __init__(self, cursor: Cursor, assessment: Assessment, gate: HelpGate) -> None:
        self._cursor, self._assessment, self._gate = cursor, assessment, gate
        self._rows: list[Box] = []

    @property
    def height(self) -> float:
        """The room that it needs."""
        return LINES * _ROW + 20 if self._assessment.analysis else theme.BUTTON_HEIGHT

    def toggle(self) -> None:
        """Turn the engine on or off."""
        if self._assessment.analysis:
            self._assessment.analyse(None)
        else:
            self._gate.ask(partial(self._assessment.analyse, self._cursor.node))

    def pointed(self, controls: Controls) -> Sequence[Move]:
        """Return the line under the pointer or the keyboard's focus."""
        lines = self._assessment.analysis.lines if self._assessment.analysis else ()
        pairs = zip(self._rows, lines, strict=False) if controls.enabled else ()
        return next((answer.line for row, answer in pairs if row.holds(controls.pointer)), ())

    def paint(self, controls: Controls, box: Box) -> None:
        """Paint the lines, each scored for the side to move."""
        canvas, analysis = controls.canvas, self._assessment.analysis
        if not analysis:
            button(controls, box, Button(_("Engine"), self.toggle, icon="cpu", captioned=True))
            return
        canvas.card(box)
        side, rest = box.inset(10).cut_right(92, gap=0)
        self._rows = [rest._replace(top=rest.top + _ROW * i, height=_ROW) for i in range(LINES)]
        switch = side.cut_bottom(_ROW)[0].cut_right(40)[0]
        button(controls, switch, Button(_("Engine"), self.toggle, icon="power"))
        if not analysis.lines:
            text = _("Analysing") if self._assessment.analysing else _("The engine gives no line")
            text = _("The game is over") if analysis.over else text
            canvas.text(text, box, theme.SMALL, theme.MUTED, "centre")
            return
        position = analysis.node.position
        labels = (
            _("depth {depth}").format(depth=analysis.lines[0].depth),
            _("for {side}").format(side=words.side_name(position.game, position.side)),
        )
        for index, label in enumerate(labels):
            place = Box(side.left - 4, side.top + 3 + 20 * index, side.width, 20)
            canvas.text(label, place, theme.CAPTION, theme.MUTED, "right")
        for rank, (row, answer) in enumerate(zip(self._rows, analysis.lines, strict=False), 1):
            self._paint_line(controls, row, rank, answer)

    def _paint_line(self, controls: Controls, box: Box, rank: int, answer: Answer) -> None:
        """Paint a line's outlook, and as many of its moves as fit."""
        canvas, cursor, line = controls.canvas, self._cursor, answer.line[:_SHOWN_PLIES]
        follow = partial(cursor.follow, cursor.node, line)
        if light := controls.add(Control(f"line {rank}", box, follow, group="lines")):
            canvas.panel(box, theme.mix(theme.PANEL, theme.WHITE, light), radius=7)
        outlook = commentary.outlook(answer.score, cursor.study.record.game)
        width = max(36, canvas.text_width(outlook, theme.LABEL) + 2)
        score, rest = box.inset(8, 0).cut_left(width, gap=8)
        canvas.text(outlook, score, theme.LABEL, theme.GOOD if rank == 1 else theme.TEXT)
        moves = canvas.wrap(" ".join(line), rest.width, theme.BODY, most=2)
        canvas.text(moves[0], rest, colour=theme.MUTED)
