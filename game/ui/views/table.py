"""The layout that playing, the result and the replay share: a board, and a column beside it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pyglet.math import Vec2

from game import words
from game.play import narration
from game.play.live import levels_of
from game.records import Node, Record
from game.rules import Side
from game.ui import theme
from game.ui.boards.base import Board
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button_row
from game.ui.widgets.move_list import MoveList

if TYPE_CHECKING:
    from game.ui.window import Window

_WIDEST = 1240
_CARD_HEIGHT = 68


class TableScreen(Screen):
    """A screen that shows a game."""

    def __init__(self, window: "Window", record: Record, board: Board) -> None:
        super().__init__(window)
        self.record = record
        self.board = board
        self.moves = MoveList(record)

    @property
    def areas(self) -> tuple[Box, Box]:
        """The board's side of the screen, then the column."""
        bounds = self.controls.canvas.bounds
        page = Box.around(bounds.centre, min(bounds.width, _WIDEST), min(bounds.height, 900))
        column, stage = page.inset(theme.MARGIN).cut_right(theme.SIDE_WIDTH, gap=theme.MARGIN)
        return stage, column

    def tick(self, seconds: float) -> bool:
        return self.board.tick(seconds)

    def scrolled(self, rows: float) -> None:
        self.moves.scroller.scroll(2 * rows)

    def toast_centre(self) -> Vec2:
        stage = self.areas[0]
        return Vec2(stage.centre.x, stage.top + 45)

    def turn_board(self) -> None:
        """Turn the board round."""
        self.board.turned = not self.board.turned

    def paint_stage(self, canvas: Canvas, heading: str, hint: str) -> None:
        """Paint the board under two lines of text."""
        title, rest = self.areas[0].cut_top(28, gap=4)
        subtitle, rest = rest.cut_top(24)
        canvas.text(heading, title, theme.HEADING, align="centre")
        if not self.toast:
            canvas.text(hint, subtitle, theme.SMALL, theme.MUTED, "centre")
        self.board.paint(canvas, rest)

    def paint_buttons(self, column: Box, rows: Sequence[Sequence[Button]]) -> Box:
        """Paint rows of buttons at the foot of the column, and return what is left of it."""
        for specs in reversed(rows):
            row, column = column.cut_bottom(theme.BUTTON_HEIGHT, gap=8)
            button_row(self.controls, row, specs)
        return column.cut_bottom(0, gap=4)[1]

    def paint_players(
        self, column: Box, active: Side | None, choose: Callable[[Node], None] | None = None
    ) -> None:
        """Paint the move list between the players' cards, the near player's below."""
        near = Side(self.board.turned)
        far_card, column = column.cut_top(_CARD_HEIGHT)
        near_card, column = column.cut_bottom(_CARD_HEIGHT)
        self._paint_card(far_card, near.other, active)
        self._paint_card(near_card, near, active)
        self.moves.paint(self.controls, column, self.board.node, choose)

    def _paint_card(self, box: Box, side: Side, active: Side | None) -> None:
        """Paint a player's piece, name and standing."""
        canvas = self.controls.canvas
        canvas.panel(box, theme.PANEL)
        if side == active:
            canvas.outline(box, theme.ACCENT)
        icon, text = box.inset(16, 12).cut_left(40, gap=14)
        self.board.paint_piece(canvas, icon.centre, 34, side)
        name, standing = text.cut_top(24, gap=0)
        if level := levels_of(self.record)[side]:
            label = words.level_name(level)
            place, name = name.cut_right(canvas.text_width(label, theme.SMALL) + 2, gap=6)
            canvas.text(label, place, theme.SMALL, theme.MUTED, "right")
        canvas.text(narration.player_name(self.record, side), name, theme.STRONG)
        canvas.text(
            words.standing(self.board.node.position, side), standing, theme.SMALL, theme.MUTED
        )
