"""Paints the visible rows of a `TreeLayout`."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from game.records import Node
from game.rules import Move
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.widgets.controls import Control, Controls
from game.ui.widgets.focus import LIST
from game.ui.widgets.scroller import BAR_WIDTH, Scroller
from game.ui.widgets.tree_layout import (
    MAIN_FONT,
    UNIT,
    VARIATION_FONT,
    Row,
    Span,
    TreeLayout,
    mark_colour,
)

_PADDING = 18
_CONTEXT = 3  # Units kept in view on either side of the current move.


class MoveTree:
    """Follows the current move, unless the player has scrolled away since."""

    def __init__(self, choose: Callable[[Node, Sequence[Move]], object]) -> None:
        self._choose = choose
        self._scroller = Scroller(UNIT)
        self._followed: object = None
        self._rows: list[Row] = []
        self._moves: list[tuple[Box, Node]] = []

    @staticmethod
    def width_in(box: Box) -> float:
        """Return the width to lay a tree out for."""
        return box.width - _PADDING - BAR_WIDTH - 2

    def node_under(self, controls: Controls) -> Node | None:
        """Return the move that the pointer is on."""
        return next((node for box, node in self._moves if box.holds(controls.pointer)), None)

    def paint(self, controls: Controls, box: Box, layout: TreeLayout, current: Node) -> None:
        """Paint the rows that fit whole."""
        scroller, inside = self._scroller, box.inset(0, 9).cut_left(_PADDING, gap=0)[1]
        inside = inside._replace(width=inside.width - 2)
        was_in_view = any(node is current for _box, node in self._moves)
        if self._followed != (current, box) or (layout.rows is not self._rows and was_in_view):
            self._reveal(layout, current, int(inside.height / UNIT))
        self._followed, self._rows, self._moves = (current, box), layout.rows, []
        list(scroller.rows(controls, inside, layout.tops[-1]))
        start = bisect_left(layout.tops, scroller.first)
        for row in layout.rows[start : start + scroller.shown]:
            place, inside = inside.cut_top(UNIT * row.units, gap=0)
            if inside.height >= 0:
                self._paint_row(controls, place, row, current)

    def _reveal(self, layout: TreeLayout, node: Node, shown: int) -> None:
        """Bring a move into view, with as many of the rows under it as fit."""
        rows, index = layout.rows, layout.row_of(node)
        if index is None:
            self._scroller.first = 0
            return
        after = (other for other in range(index + 1, len(rows)) if not rows[other].depth)
        top, end = layout.tops[index], layout.tops[next(after, len(rows))]
        end = min(end, top + shown // 2) if rows[index].depth else end
        self._scroller.first = min(
            max(self._scroller.first, end + _CONTEXT - shown), top - _CONTEXT
        )

    def _paint_row(self, controls: Controls, box: Box, row: Row, current: Node) -> None:
        """Paint a row, and the rule that sets it off from the main line."""
        canvas = controls.canvas
        if row.depth:
            canvas.rectangle(box._replace(width=2), theme.TRAY)
        if row.forks:
            corner = Box(box.left + row.spans[0].left - 12, box.top + 2, 1, 9)
            canvas.rectangle(corner, theme.MUTED)
            canvas.rectangle(Box(corner.left, corner.bottom - 1, 6, 1), theme.MUTED)
        for span in row.spans:
            place = box._replace(left=box.left + span.left, width=span.width)
            if span.node:
                self._paint_move(controls, place, span, current, main=not row.depth)
            elif span.text:
                canvas.text(
                    span.text, place._replace(width=span.width + 8), VARIATION_FONT, span.colour
                )

    def _paint_move(
        self, controls: Controls, box: Box, span: Span, current: Node, *, main: bool
    ) -> None:
        """Paint a move that can be clicked, and its mark."""
        assert span.node
        canvas, font = controls.canvas, MAIN_FONT if main else VARIATION_FONT
        cell, words = box.inset(0, 1), box.inset(10, 0)
        if not main:
            cell, words = box._replace(left=box.left - 2, width=box.width + 7), box
        here = span.node is current and not span.line
        click = partial(self._choose, span.node, span.line)
        light = controls.add(Control(span.text, cell, click, group=LIST, preferred=here))
        if not span.line:
            self._moves.append((cell, span.node))
        if light or here:
            face = theme.CHOSEN if here else theme.mix(theme.PANEL, theme.WHITE, light / 2)
            canvas.panel(cell, face, radius=8 if main else 5)
        words = words._replace(width=words.width + 6)
        canvas.text(span.text, words, font, theme.ACCENT if here else span.colour)
        if span.mark:
            place = words.cut_left(canvas.text_width(span.text, font), gap=4 if main else 2)[1]
            colour = theme.mix(mark_colour(span.mark), theme.WHITE, 0.35 * here)
            canvas.text(span.mark, place, font, colour)
