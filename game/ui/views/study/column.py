"""The column beside the study's board: the engine's lines, the tree, and the panels in tabs."""

from collections.abc import Sequence

from game.app.review.commands import AskForHelp
from game.app.study.commands import GoTo, ShowTab, Tab
from game.app.study.controller import path_to
from game.i18n import _
from game.rules import Move
from game.ui.art import theme
from game.ui.boards.advice import paint_advice, paint_line, paint_mistake
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.study.base import StudyScreen
from game.ui.views.study.comment_panel import CommentPanel
from game.ui.views.study.engine_lines import lines_height, paint_lines
from game.ui.views.study.explorer import ExplorerPanel
from game.ui.views.study.pen import Pen
from game.ui.views.study.review_panel import paint_review
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.controls import Control
from game.ui.widgets.move_tree import MoveTree
from game.ui.widgets.tree_layout import TreeLayout

_GAP = 9
_TABS_HEIGHT = 236


class Column:
    """Lays the panels out, and lays the tree out again only when it has changed."""

    def __init__(self, screen: StudyScreen, pen: Pen) -> None:
        self.tree = MoveTree(lambda node, line: screen.send(GoTo(path_to(node), tuple(line))))
        self._screen, self._pen = screen, pen
        self._explorer, self._comment = ExplorerPanel(screen), CommentPanel(screen, pen)
        self._pointed_line: Sequence[Move] = ()
        self._pointed_move: Move | None = None
        self._layout: TreeLayout | None = None
        self._sized = (0.0, 0.0)
        self._laid_out: object = None

    def edit_comment(self) -> None:
        """Put the caret in the comment."""
        self._screen.send(ShowTab("comment"))
        self._comment.field.focus(self._screen.controls)

    def paint(self, box: Box, extras: Sequence[Button]) -> None:
        """Paint the column, with more buttons after those that step."""
        screen = self._screen
        lines, rest = box.cut_top(lines_height(screen), _GAP)
        toolbar, rest = rest.cut_bottom(44, _GAP)
        tabs, tree = rest.cut_bottom(_TABS_HEIGHT, _GAP)
        self._pointed_line, self._pointed_move = paint_lines(screen, lines), None
        self._paint_tree(tree)
        self._paint_tabs(tabs)
        specs = [*screen.buttons("start", "previous", "autoplay", "pause", "next", "end"), *extras]
        for place, spec in zip(toolbar.columns(len(specs), gap=7), specs, strict=True):
            button(screen.controls, place, spec)

    def paint_advice(self, canvas: Canvas) -> None:
        """Draw on the board what is pointed at, or a bad move and the better one, or the best."""
        board, state = self._screen.board, self._screen.state
        if self._pointed_line:
            paint_line(canvas, board, self._pointed_line)
        elif self._pointed_move:
            paint_advice(canvas, board, self._pointed_move, theme.SKY)
        elif better := state.review.verdict.better:
            paint_mistake(canvas, board, better)
        elif state.analysis and state.analysis.lines and not self._pen.colour:
            _outlook, best_line = state.analysis.lines[0]
            paint_advice(canvas, board, best_line[0])

    def _paint_tree(self, box: Box) -> None:
        """Paint the moves, and under them how the game ended."""
        screen, canvas, width = self._screen, self._screen.controls.canvas, MoveTree.width_in(box)
        review = screen.state.review
        if not self._layout or self._sized != (width, canvas.scale):
            self._layout = TreeLayout(canvas, screen.controller.study, width)
            self._sized = width, canvas.scale
        bad_moves = review.summary.bad_moves if review.summary else {}
        if self._laid_out != (content := (self._layout, screen.state.revision, bad_moves)):
            self._laid_out = content
            self._layout.update(bad_moves, review.ending)
        canvas.card(box)
        if not self._layout.rows:
            canvas.text(_("No moves yet"), box, theme.SMALL, theme.MUTED, "centre")
        self.tree.paint(screen.controls, box, self._layout, screen.node)

    def _paint_tabs(self, box: Box) -> None:
        """Paint the tabs' names, and the panel in front."""
        screen, controls, state = self._screen, self._screen.controls, self._screen.state
        canvas, (names, inside) = controls.canvas, box.inset(14, 9).cut_top(30, gap=9)
        tabs: dict[Tab, str] = {
            "explorer": _("Explorer"),
            "games": _("Games"),
            "comment": _("Comment"),
            "review": _("Review"),
        }
        canvas.card(box)
        for tab, name in tabs.items():
            place, names = names.cut_left(canvas.text_width(name, theme.LABEL) + 12, gap=6)
            chosen, show = tab == state.tab, screen.sender(ShowTab(tab))
            lit = controls.add(Control(name, place, show, group="tabs", preferred=chosen)) or chosen
            canvas.text(name, place, theme.LABEL, theme.TEXT if lit else theme.MUTED, "centre")
            if chosen:
                canvas.rectangle(place.inset(5, 0).cut_bottom(2)[0], theme.ACCENT)
        inside = inside._replace(height=inside.height - 3)
        if state.tab == "comment":
            self._comment.paint(inside)
        elif state.review.help_hidden:
            foot, rest = inside.cut_bottom(32, gap=4)
            text = _("Your rated game is not over, so what this tab shows counts as help.")
            canvas.paragraph(text, rest.inset(20, 30), align="centre")
            button(controls, foot, Button(_("Show"), screen.sender(AskForHelp())))
        elif state.tab == "review":
            paint_review(screen, inside)
        else:
            self._pointed_move = self._explorer.paint(inside)
