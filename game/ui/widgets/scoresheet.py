"""The list of a game's moves, between its players' cards."""

from collections.abc import Callable
from typing import NamedTuple

from game import words
from game.records import Node, Record
from game.rules import Side
from game.session import narration
from game.session.seats import seats_of
from game.ui import theme
from game.ui.boards.base import Board
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.widgets.controls import Controls
from game.ui.widgets.move_list import MoveList

_CARD_HEIGHT = 64


class Figure(NamedTuple):
    """A large figure on a player's card, and what it is."""

    value: str
    caption: str = ""


class Scoresheet:
    """Shows a record as it stands on a board, the near player's card below."""

    def __init__(
        self, record: Record, board: Board, figure: Callable[[Side], Figure | None]
    ) -> None:
        self.moves = MoveList(record)
        self._record = record
        self._board = board
        self._figure = figure

    def scroll(self, rows: float) -> None:
        """Take a turn of the wheel."""
        self.moves.scroller.scroll(2 * rows)

    def paint(
        self,
        controls: Controls,
        column: Box,
        current: Node,
        active: Side | None,
        choose: Callable[[Node], None] | None = None,
    ) -> None:
        """Paint it, pointing at a node. With a `choose`, the moves can be clicked."""
        near = Side(self._board.turned)
        far_card, column = column.cut_top(_CARD_HEIGHT)
        near_card, column = column.cut_bottom(_CARD_HEIGHT)
        self._paint_card(controls.canvas, far_card, near.other, active)
        self._paint_card(controls.canvas, near_card, near, active)
        self.moves.paint(controls, column, current, choose)

    def _paint_card(self, canvas: Canvas, box: Box, side: Side, active: Side | None) -> None:
        """Paint a player's piece, name and standing."""
        canvas.panel(box, theme.PANEL)
        if side == active:
            canvas.outline(box, theme.ACCENT)
        icon, text = box.inset(14, 10).cut_left(38, gap=12)
        self._board.paint_piece(canvas, icon.centre, 34, side)
        level = seats_of(self._record)[side].level
        label = words.level_name(level) if level else ""
        if figure := self._figure(side):
            place, text = text.cut_right(86, gap=4)
            above, below = place.cut_top(26, gap=0)
            canvas.text(figure.value, above, theme.HEADING, align="right")
            canvas.text(figure.caption, below, theme.SMALL, theme.MUTED, "right")
            label = ""
        name, standing = text.cut_top(24, gap=0)
        if label:
            place, name = name.cut_right(canvas.text_width(label, theme.SMALL) + 2, gap=6)
            canvas.text(label, place, theme.SMALL, theme.MUTED, "right")
        canvas.text(narration.player_name(self._record, side), name, theme.STRONG)
        position = self._board.node.position
        canvas.text(words.standing(position, side), standing, theme.SMALL, theme.MUTED)
