"""What playing, the result and the replay share: the players' cards and the list of moves."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game import words
from game.records import Node, Record
from game.rules import Side
from game.session import narration
from game.session.live import levels_of
from game.ui import theme
from game.ui.boards.base import Board
from game.ui.box import Box
from game.ui.views.stage import BoardScreen
from game.ui.widgets.move_list import MoveList

if TYPE_CHECKING:
    from game.ui.window import Window

_CARD_HEIGHT = 64


class TableScreen(BoardScreen):
    """A screen that shows a recorded game."""

    def __init__(self, window: "Window", record: Record, board: Board) -> None:
        super().__init__(window, board)
        self.record = record
        self.moves = MoveList(record)

    @property
    def listed_node(self) -> Node:
        """The node that the list of moves points at."""
        return self.board.node

    def figure(self, side: Side) -> tuple[str, str] | None:
        """Return a large figure for a player's card, and what it is."""
        return None

    def scrolled(self, rows: float) -> None:
        self.moves.scroller.scroll(2 * rows)

    def paint_players(
        self, column: Box, active: Side | None, choose: Callable[[Node], None] | None = None
    ) -> None:
        """Paint the move list between the players' cards, the near player's below."""
        near = Side(self.board.turned)
        far_card, column = column.cut_top(_CARD_HEIGHT)
        near_card, column = column.cut_bottom(_CARD_HEIGHT)
        self._paint_card(far_card, near.other, active)
        self._paint_card(near_card, near, active)
        self.moves.paint(self.controls, column, self.listed_node, choose)

    def _paint_card(self, box: Box, side: Side, active: Side | None) -> None:
        """Paint a player's piece, name and standing."""
        canvas = self.controls.canvas
        canvas.panel(box, theme.PANEL)
        if side == active:
            canvas.outline(box, theme.ACCENT)
        icon, text = box.inset(14, 10).cut_left(38, gap=12)
        self.board.paint_piece(canvas, icon.centre, 34, side)
        level = levels_of(self.record)[side]
        label = words.level_name(level) if level else ""
        if figure := self.figure(side):
            place, text = text.cut_right(86, gap=4)
            above, below = place.cut_top(26, gap=0)
            canvas.text(figure[0], above, theme.HEADING, align="right")
            canvas.text(figure[1], below, theme.SMALL, theme.MUTED, "right")
            label = ""
        name, standing = text.cut_top(24, gap=0)
        if label:
            place, name = name.cut_right(canvas.text_width(label, theme.SMALL) + 2, gap=6)
            canvas.text(label, place, theme.SMALL, theme.MUTED, "right")
        canvas.text(narration.player_name(self.record, side), name, theme.STRONG)
        canvas.text(
            words.standing(self.board.node.position, side), standing, theme.SMALL, theme.MUTED
        )
