"""The screen that follows a game, with its final board still in view."""

from typing import TYPE_CHECKING

from arcade.easing import ease_out, ease_out_back
from pyglet.math import Vec2

from game import words
from game.i18n import _, ngettext
from game.play import narration
from game.play.live import LiveGame
from game.rules import Side
from game.ui import theme
from game.ui.boards.base import Board
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.motion import confetti, progress
from game.ui.views.table import TableScreen
from game.ui.widgets.buttons import Button

if TYPE_CHECKING:
    from game.ui.window import Window

_ENTRANCE = 0.5


class ResultView(TableScreen):
    """Says who won and why, and offers what comes next."""

    fades_in = False  # The board stays where it was.

    def __init__(self, window: "Window", live: LiveGame, board: Board) -> None:
        super().__init__(window, live.record, board)
        assert live.outcome
        self.live = live
        self._outcome = live.outcome
        winner = live.outcome.winner
        self._festive = winner is not None and not live.levels[winner]
        board.interactive = False
        if not live.saved:
            self.say(_("This game could not be saved"), seconds=theme.NOTICE)

    def tick(self, seconds: float) -> bool:
        lively = theme.CONFETTI_FALL if self._festive else _ENTRANCE
        return super().tick(seconds) or self.age - seconds < lively

    def paint(self, canvas: Canvas) -> None:
        window, record = self.window, self.record
        moves = ngettext("{count} move", "{count} moves", (self.live.node.ply + 1) // 2)
        level = next(filter(None, self.live.levels), None)
        details = [narration.title(record), *([words.level_name(level)] if level else []), moves]
        self.paint_stage(canvas, narration.reason(record, self._outcome), " · ".join(details))
        rows = [
            [Button(_("Rematch"), lambda: window.open_game(self.live.rematch()), primary=True)],
            [Button(_("Watch the replay"), lambda: window.open_replay(record))],
            [Button(_("New game"), window.open_menu), Button(_("Quit"), window.close)],
        ]
        card, column = self.paint_buttons(self.areas[1], rows).cut_top(226)
        self._paint_verdict(canvas, card)
        self.moves.paint(self.controls, column, self.live.node, None)
        if self._festive:
            confetti(canvas, canvas.bounds, self.age)

    def _paint_verdict(self, canvas: Canvas, box: Box) -> None:
        """Paint the winner's piece, or both after a draw, over the words."""
        shown, winner = progress(self.age, _ENTRANCE), self._outcome.winner
        canvas.panel(box, theme.PANEL)
        if self._festive:
            canvas.outline(box, theme.ACCENT)
        emblem, rest = box.inset(18, 22).cut_top(84, gap=12)
        for side in Side if winner is None else (winner,):
            offset = Vec2(
                0 if winner is not None else 76 * (side - 0.5), 18 * (1 - ease_out_back(shown))
            )
            self.board.paint_piece(canvas, emblem.centre + offset, 66, side)
        title, rest = rest.cut_top(36, gap=6)
        alpha = ease_out(shown)
        canvas.text(
            narration.headline(self.record, self._outcome),
            title,
            theme.TITLE,
            align="centre",
            alpha=alpha,
        )
        canvas.paragraph(
            narration.reason(self.record, self._outcome), rest, align="centre", alpha=alpha
        )
