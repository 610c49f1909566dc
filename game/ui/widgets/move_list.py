"""The moves of a game, two to a row."""

from collections.abc import Callable
from functools import partial

from game.i18n import _
from game.records import Node, Record
from game.ui import theme
from game.ui.box import Box
from game.ui.widgets.controls import Control, Controls
from game.ui.widgets.scroller import Scroller


class MoveList:
    """Follows the current move, unless the player has scrolled since."""

    def __init__(self, record: Record) -> None:
        self.scroller = Scroller(row_height=29)
        self._record = record
        self._followed: tuple[Node, float] | None = None

    def paint(
        self, controls: Controls, box: Box, current: Node, choose: Callable[[Node], None] | None
    ) -> None:
        """Paint the main line, whose moves can be clicked if there is a `choose`."""
        canvas, skipped = controls.canvas, self._record.root.position.side
        nodes = list(self._record.root.main_line())[1:]
        canvas.panel(box, theme.PANEL)
        if not nodes:
            canvas.text(_("No moves yet"), box, theme.SMALL, theme.MUTED, "centre")
            return
        if (current, box.height) != self._followed:
            self._followed = current, box.height
            self.scroller.reveal(max(0, current.ply + skipped - 1) // 2)
        for index, row in self.scroller.rows(
            controls, box.inset(4, 10), (len(nodes) + skipped + 1) // 2
        ):
            number, row = row.cut_left(46, gap=8)  # noqa: PLW2901
            pair = [(side, 2 * index + side - skipped) for side in (0, 1)]
            moves = [(side, nodes[ply]) for side, ply in pair if 0 <= ply < len(nodes)]
            label = str(self._record.move_number(moves[0][1]))
            canvas.text(label, number.inset(6, 0), theme.SMALL, theme.MUTED, "right")
            for side, node in moves:
                cell = row.columns(2, gap=4)[side].inset(0, 1)
                light = choose and controls.add(Control(node.move, cell, partial(choose, node)))
                if light or node is current:
                    canvas.panel(cell, theme.mix(theme.BUTTON, theme.WHITE, light or 0), radius=7)
                text = " ".join([node.move, *node.annotations[:1]])
                canvas.text(
                    text, cell.inset(10, 0), colour=theme.ACCENT if node is current else theme.TEXT
                )
