"""The column beside the study's board: the engine's lines, the tree, and the panels in tabs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from game.i18n import _
from game.records import Node
from game.rules import Move
from game.study.assessment import Assessment
from game.study.review import Judgement
from game.ui.art import theme
from game.ui.boards.advice import paint_advice, paint_line
from game.ui.render.box import Box
from game.ui.views.help_gate import HelpGate
from game.ui.views.study import captions
from game.ui.views.study.lines import LinesPanel
from game.ui.views.study.lookup import ExplorerPanel, GamesPanel, Lookup
from game.ui.views.study.notes import NotesPanel
from game.ui.views.study.pen import Pen
from game.ui.views.study.verdicts import ReviewPanel
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.controls import Control, Controls
from game.ui.widgets.move_tree import MoveTree
from game.ui.widgets.tree_layout import TreeLayout

_GAP = 9
_TABS_HEIGHT = 236


class Panel(Protocol):
    """What a tab shows."""

    def paint(self, controls: Controls, box: Box) -> None: ...


class Column:
    """Owns the panels, and lays the tree out again only when it has changed."""

    def __init__(
        self,
        lookup: Lookup,
        assessment: Assessment,
        pen: Pen,
        retry: Callable[[list[Judgement]], None],
    ) -> None:
        cursor = lookup.cursor
        self.lookup = lookup
        self.gate = HelpGate(lookup.screen, cursor.study.record)
        self.explorer, self.games = ExplorerPanel(lookup), GamesPanel(lookup)
        self.lines = LinesPanel(cursor, assessment, self.gate)
        self.tree = MoveTree(self._choose)
        self.notes = NotesPanel(cursor, pen)
        self.verdicts = ReviewPanel(cursor, assessment, retry)
        self.panel: Panel = self.explorer
        self._cursor, self._assessment, self._pen = cursor, assessment, pen
        self._layout: TreeLayout | None = None
        self._sized = (0.0, 0.0)
        self._laid_out: object = None

    def show(self, panel: Panel) -> None:
        """Bring a tab to the front. The pens are put down with theirs."""
        self.panel = panel
        if panel is not self.notes and self._pen.colour:
            self._pen.take(None)

    def write(self, controls: Controls) -> None:
        """Put the caret in the comment."""
        self.show(self.notes)
        self.notes.field.focus(controls)

    def tick(self) -> bool:
        """Follow the library while it is on show, and say whether it has changed."""
        return self.panel in (self.explorer, self.games) and self.lookup.poll()

    def review(self) -> None:
        """Show the review, starting it unless it is done."""
        if self._cursor.study.record.root.next:
            self.show(self.verdicts)
            if not self._assessment.review.done or self._assessment.engine_unknown:
                self.gate.ask(self._assessment.start_review)

    def analyse_and_review(self) -> None:
        """Turn the engine on, and show the review."""

        def both() -> None:
            self.lines.toggle()
            self.review()

        self.gate.ask(both)

    def check_help(self) -> bool:
        """Stop the engine if the study has become help in a rated game, and say whether it did."""
        assessment = self._assessment
        self.gate.check()
        stops = self.gate.closed and bool(assessment.analysis or assessment.reviewing)
        if self.gate.closed:
            assessment.analyse(None)
            assessment.stop_review()
        return stops

    def paint(self, controls: Controls, box: Box, extras: Sequence[Button]) -> None:
        """Paint the column, with more buttons after those that step."""
        lines, rest = box.cut_top(self.lines.height, _GAP)
        toolbar, rest = rest.cut_bottom(44, _GAP)
        tabs, tree = rest.cut_bottom(_TABS_HEIGHT, _GAP)
        self.lines.paint(controls, lines)
        self._paint_tree(controls, tree)
        self._paint_tabs(controls, tabs)
        specs = [*self._transport(), *extras]
        for place, spec in zip(toolbar.columns(len(specs), gap=7), specs, strict=True):
            button(controls, place, spec)

    def paint_opinion(self, controls: Controls) -> None:
        """Draw on the board what is pointed at; or a mistake and its cure; or the best move."""
        canvas, board, analysis = controls.canvas, self._cursor.board, self._assessment.analysis
        mistake = self.verdicts.mistake
        if self.gate.closed:
            return
        if line := self.lines.pointed(controls):
            paint_line(canvas, board, line)
        elif self.panel is self.explorer and (move := self.explorer.pointed(controls)):
            paint_advice(canvas, board, move, theme.SKY)
        elif mistake and (before := mistake.node.parent):
            paint_advice(canvas, board, mistake.node.move, theme.DANGER, before.position)
            paint_advice(canvas, board, mistake.best.move, theme.GOOD, before.position)
        elif analysis and analysis.lines and not self._pen.colour:
            paint_advice(canvas, board, analysis.lines[0].move)

    def _choose(self, node: Node, line: Sequence[Move]) -> None:
        """Go to a move of the tree, or to the end of a line that the review gives."""
        if line:
            self._cursor.follow(node, line, stop=-1)
        else:
            self._cursor.go_to(node)

    def _paint_tree(self, controls: Controls, box: Box) -> None:
        """Paint the moves, and under them how the game ended."""
        canvas, study, width = controls.canvas, self._cursor.study, MoveTree.width_in(box)
        review = self._assessment.review
        if not self._layout or self._sized != (width, canvas.scale):
            self._layout, self._sized = TreeLayout(canvas, study, width), (width, canvas.scale)
        state = (self._layout, study.revision, review, len(review.chances))
        if self._laid_out != state:
            self._laid_out = state
            self._layout.update(self.verdicts.remark, captions.ending(study.record))
        canvas.card(box)
        if not self._layout.rows:
            canvas.text(_("No moves yet"), box, theme.SMALL, theme.MUTED, "centre")
        self.tree.paint(controls, box, self._layout, self._cursor.node)

    def _paint_tabs(self, controls: Controls, box: Box) -> None:
        """Paint the tabs' names, and the panel in front."""
        canvas, (names, inside) = controls.canvas, box.inset(14, 9).cut_top(30, gap=9)
        tabs: dict[str, Panel] = {
            _("Explorer"): self.explorer,
            _("Games"): self.games,
            _("Comment"): self.notes,
            _("Review"): self.verdicts,
        }
        canvas.card(box)
        for name, panel in tabs.items():
            place, names = names.cut_left(canvas.text_width(name, theme.LABEL) + 12, gap=6)
            chosen = panel is self.panel
            control = Control(
                name, place, partial(self.show, panel), group="tabs", preferred=chosen
            )
            lit = controls.add(control) or chosen
            canvas.text(name, place, theme.LABEL, theme.TEXT if lit else theme.MUTED, "centre")
            if chosen:
                canvas.rectangle(place.inset(5, 0).cut_bottom(2)[0], theme.ACCENT)
        inside = inside._replace(height=inside.height - 3)
        if self.gate.closed and self.panel is not self.notes:
            foot, rest = inside.cut_bottom(32, gap=4)
            text = _("Your rated game is not over, so what this tab shows counts as help.")
            canvas.paragraph(text, rest.inset(20, 30), align="centre")
            button(controls, foot, Button(_("Show"), partial(self.gate.ask, lambda: None)))
        else:
            self.panel.paint(controls, inside)

    def _transport(self) -> list[Button]:
        """Return the buttons that move along the line."""
        cursor = self._cursor
        behind, ahead = cursor.node.parent, cursor.ahead
        last = cursor.node is cursor.anchor and not ahead
        playing, icon = (_("Pause"), "pause") if cursor.autoplay else (_("Autoplay"), "play")
        return [
            Button(_("Start"), cursor.to_start if behind else None, icon="skip-back"),
            Button(_("Previous"), cursor.backward if behind else None, icon="chevron-left"),
            Button(playing, cursor.toggle_autoplay if ahead else None, icon=icon, shortcut="p"),
            Button(_("Next"), cursor.forward if ahead else None, icon="chevron-right"),
            Button(_("End"), None if last else cursor.to_end, icon="skip-forward"),
        ]
