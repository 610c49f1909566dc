"""The screen that follows a game, with its final board still in view."""

from dataclasses import replace
from functools import partial

from arcade.easing import ease_out, ease_out_back
from pyglet.math import Vec2

from game import words
from game.career.sitting import Sitting
from game.i18n import _, ngettext
from game.rules import Side
from game.session import narration
from game.storage.progress import DRAW, LOSS, WIN
from game.ui import theme
from game.ui.boards.base import Board
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.motion import confetti, progress
from game.ui.navigator import Navigator
from game.ui.services import Services
from game.ui.views.stage import BoardScreen
from game.ui.widgets.buttons import Button
from game.ui.widgets.move_list import MoveList

_ENTRANCE = 0.5


class ResultView(BoardScreen):
    """Says who won and why, and offers what comes next."""

    fades_in = False  # The board stays where it was.

    def __init__(
        self, services: Services, navigator: Navigator, sitting: Sitting, board: Board
    ) -> None:
        super().__init__(services, navigator, board)
        assert sitting.referee.outcome
        self.sitting = sitting
        self.record = sitting.referee.record
        self.moves = MoveList(self.record)
        self._outcome = sitting.referee.outcome
        self._festive = self._outcome.winner in sitting.people
        self._confetti = self._festive and bool(self.services.speed)
        rated, achieved = sitting.rated_level, self.services.profile.progress
        self._results = achieved.results(self.record.game, rated) if rated else ""
        self._next_level = achieved.next_level(self.record.game, rated) if rated else None
        if not sitting.autosave.saved:
            self.say(_("This game could not be saved"), seconds=theme.NOTICE)

    def tick(self, seconds: float) -> bool:
        lively = theme.CONFETTI_FALL if self._confetti else _ENTRANCE
        return super().tick(seconds) or self.age - seconds < lively

    def scrolled(self, rows: float) -> None:
        self.moves.scroller.scroll(2 * rows)

    def paint(self, canvas: Canvas) -> None:
        record = self.record
        moves = ngettext("{count} move", "{count} moves", (self.board.node.ply + 1) // 2)
        level = next((seat.level for seat in self.sitting.pairing.seats if seat.level), None)
        details = [narration.title(record), *([words.level_name(level)] if level else []), moves]
        self.paint_stage(canvas, narration.reason(record, self._outcome), " · ".join(details))
        column = self.paint_buttons(self.areas[1], self._buttons())
        card, column = column.cut_top(206)
        if rated := self.sitting.rated_level:
            place, column = column.cut_top(66)
            self._paint_record(canvas, place, rated)
        self._paint_verdict(canvas, card)
        self.moves.paint(self.controls, column, self.board.node, None)
        if self._confetti:
            confetti(canvas, canvas.bounds, self.age)

    def _buttons(self) -> list[list[Button]]:
        """Return the rows of buttons. The next level stands out when it is due."""
        record, level = self.record, self._next_level
        first = [Button(_("Rematch"), partial(self._rematch, None), primary=not level)]
        if level:
            label = _("Try level {number}").format(number=level)
            first.append(Button(label, partial(self._rematch, level), primary=True))
        return [
            first,
            [
                Button(
                    _("Review"),
                    partial(self.navigator.open_review, record, self.navigator.open_menu),
                ),
                Button(_("Replay"), partial(self.navigator.open_replay, record)),
            ],
            [
                Button(_("New game"), self.navigator.open_menu),
                Button(_("Quit"), self.navigator.quit),
            ],
        ]

    def _rematch(self, level: int | None) -> None:
        """Play again, perhaps at another level, which the menu then offers too."""
        if level:
            self.services.setup = replace(self.services.setup, level=level)
        self.navigator.open_game(self.sitting.pairing.rematch(level))

    def _paint_record(self, canvas: Canvas, box: Box, level: int) -> None:
        """Paint how the person has done against this level."""
        won, drawn, lost = (self._results.count(result) for result in (WIN, DRAW, LOSS))
        counts = (
            ngettext("{count} win", "{count} wins", won),
            ngettext("{count} draw", "{count} draws", drawn) if drawn else "",
            ngettext("{count} loss", "{count} losses", lost),
        )
        canvas.panel(box, theme.PANEL)
        above, below = box.inset(14, 10).cut_top(20, gap=0)
        title = _("Your record at level {number}").format(number=level)
        canvas.text(title, above, theme.SMALL, theme.MUTED, "centre")
        canvas.text(" · ".join(filter(None, counts)), below, theme.STRONG, align="centre")

    def _paint_verdict(self, canvas: Canvas, box: Box) -> None:
        """Paint the winner's piece, or both after a draw, over the words."""
        shown, winner = (
            progress(self.age, _ENTRANCE) if self.services.speed else 1,
            self._outcome.winner,
        )
        canvas.panel(box, theme.PANEL)
        if self._festive:
            canvas.outline(box, theme.ACCENT)
        emblem, rest = box.inset(18, 16).cut_top(80, gap=8)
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
