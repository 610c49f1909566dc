"""The moves of a game, two to a row."""

from collections.abc import Callable
from functools import partial

from game.i18n import _
from game.records import Node, Record
from game.records.commands import HINT, command
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.controls import Control, Controls
from game.ui.widgets.focus import LIST
from game.ui.widgets.scroller import Scroller


class MoveList:
    """Follows the current move, unless the player has scrolled since."""

    def __init__(self) -> None:
        self.scroller = Scroller(row_height=29)
        self.hidden_plies = 0
        """How many of the last moves are left out, as the board has yet to show them."""
        self._followed: tuple[int, float] | None = None

    def paint(
        self,
        controls: Controls,
        box: Box,
        record: Record,
        current: Node,
        choose: Callable[[Node], None],
    ) -> None:
        """Paint the main line, whose moves can be clicked."""
        canvas, skipped = controls.canvas, record.root.position.side
        nodes = list(record.root.main_line())[1 : -self.hidden_plies or None]
        canvas.panel(box, theme.PANEL)
        if not nodes:
            canvas.text(_("No moves yet"), box, theme.SMALL, theme.MUTED, "centre")
            return
        if (current.ply, box.height) != self._followed:
            self._followed = current.ply, box.height
            self.scroller.reveal(max(0, current.ply + skipped - 1) // 2)
        for index, row in self.scroller.rows(
            controls, box.inset(4, 10), (len(nodes) + skipped + 1) // 2
        ):
            number, row = row.cut_left(42, gap=4)  # noqa: PLW2901
            pair = [(side, 2 * index + side - skipped) for side in (0, 1)]
            moves = [(side, nodes[ply]) for side, ply in pair if 0 <= ply < len(nodes)]
            label = str(record.move_number(moves[0][1]))
            canvas.text(label, number.inset(6, 0), theme.SMALL, theme.MUTED, "right")
            for side, node in moves:
                cell = row.columns(2, gap=4)[side].inset(0, 1)
                click = partial(choose, node)
                control = Control(node.move, cell, click, group=LIST, preferred=node is current)
                light = controls.add(control)
                if light or node is current:
                    canvas.panel(cell, theme.mix(theme.BUTTON, theme.WHITE, light), radius=7)
                self._paint_move(canvas, cell.inset(8, 0), node, current=node is current)

    def _paint_move(self, canvas: Canvas, box: Box, node: Node, *, current: bool) -> None:
        """Paint a move and its annotation."""
        canvas.text(node.move, box, colour=theme.ACCENT if current else theme.TEXT)
        mark = _("hint") if command(node, HINT) is not None else "".join(node.annotations[:1])
        if mark:
            place = box.cut_left(canvas.text_width(node.move, theme.BODY), gap=5)[1]
            canvas.text(mark, place, theme.SMALL if mark.isalpha() else theme.LABEL, theme.MUTED)
