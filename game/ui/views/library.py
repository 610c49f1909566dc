"""The screen that lists games: the saved ones, or those of a file."""

from functools import lru_cache, partial
from typing import NamedTuple

import arcade

from game import words
from game.i18n import _, ngettext
from game.records import Record, RecordError
from game.rules import Side
from game.session import narration
from game.session.seats import seats_of
from game.storage.game_list import Library
from game.ui import theme
from game.ui.boards.base import Board
from game.ui.boards.games import board_for
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.navigator import Navigator
from game.ui.services import Services
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button, button_row
from game.ui.widgets.controls import Control
from game.ui.widgets.focus import LIST
from game.ui.widgets.scroller import Scroller


class _Summary(NamedTuple):
    """What a row shows of a game."""

    board: Board
    players: str
    details: str
    result: str
    reason: str
    unfinished: bool


def _summarise(record: Record) -> _Summary:
    """Work a row out, once."""
    end, outcome = record.end, record.outcome()
    names = [narration.player_name(record, side) for side in Side]
    level = next((seat.level for seat in seats_of(record) if seat.level), None)
    details = (
        words.printable(record.tags.get("Date", "")).replace(".", "-"),
        narration.title(record),
        words.level_name(level) if level else "",
        ngettext("{count} move", "{count} moves", (end.ply + 1) // 2),
    )
    return _Summary(
        board_for(end),
        _("{first} against {second}").format(first=names[0], second=names[1]),
        " · ".join(filter(None, details)),
        narration.headline(record, outcome),
        narration.reason(record, outcome) if outcome else "",
        unfinished=outcome is None,
    )


class LibraryView(Screen):
    """Reads only the games that are in view."""

    def __init__(
        self, services: Services, navigator: Navigator, library: Library, title: str, first: int = 0
    ) -> None:
        super().__init__(services, navigator)
        self._library = library
        self._title = title
        self._summary = lru_cache(64)(self._read)
        self.scroller = Scroller(row_height=86)
        self.scroller.first = first

    def scrolled(self, rows: float) -> None:
        self.scroller.scroll(rows)

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        steps = {arcade.key.HOME: -self._library.size, arcade.key.END: self._library.size}
        self.scroller.scroll(steps.get(symbol, 0))
        return symbol in steps

    def paint(self, canvas: Canvas) -> None:
        size = self._library.size
        page = Box.around(canvas.bounds.centre, 940, canvas.bounds.height - 2 * theme.MARGIN)
        header, page = page.cut_top(theme.BUTTON_HEIGHT, gap=4)
        caption, page = page.cut_top(22, gap=12)
        buttons, header = header.cut_right(16, gap=0)[1].cut_right(300)
        canvas.text(self._title, header, theme.TITLE)
        count = ngettext("{count} game", "{count} games", size)
        advice = _("Drop a file on the window to open it")
        canvas.text(f"{count} · {advice}", caption, theme.SMALL, theme.MUTED)
        button_row(
            self.controls,
            buttons,
            [
                Button(_("Paste a game"), self.navigator.paste),
                Button(_("Menu"), self.navigator.open_menu),
            ],
        )
        if not size:
            canvas.text(
                _("The games that you play will be here"), page, theme.BODY, theme.MUTED, "centre"
            )
        for index, row in self.scroller.rows(self.controls, page, size):
            summary, box = self._summary(index), row.cut_bottom(0, gap=8)[1]
            if isinstance(summary, RecordError):
                self._paint_fault(canvas, box, index, summary)
            else:
                self._paint_game(canvas, box, index, summary)

    def _read(self, index: int) -> _Summary | RecordError:
        """Return what a row shows."""
        entry = self._library.entry(index)
        return _summarise(entry) if isinstance(entry, Record) else entry

    def _add_row(self, box: Box, index: int) -> float:
        """Let a row be clicked, and return how much to lighten it."""
        click = partial(self._open, index)
        return self.controls.add(Control(f"game {index}", box, click, group=LIST))

    def _paint_game(self, canvas: Canvas, box: Box, index: int, summary: _Summary) -> None:
        """Paint a game's row, which opens its replay."""
        light = self._add_row(box, index)
        canvas.panel(box, theme.mix(theme.PANEL, theme.WHITE, light / 2))
        picture, rest = box.inset(12, 6).cut_left(76, gap=14)
        summary.board.paint(canvas, picture, bare=True)
        result, rest = rest.inset(6, 10).cut_right(260)
        above, below = rest.cut_top(24, gap=0)
        canvas.text(summary.players, above, theme.STRONG)
        canvas.text(summary.details, below, theme.SMALL, theme.MUTED)
        if summary.unfinished and self._library.paths:
            place, result = result.inset(0, 4).cut_right(110, gap=14)
            resume = partial(self.navigator.resume, self._library.paths[index])
            button(self.controls, place, Button(_("Continue"), resume))
        above, below = result.cut_top(24, gap=0) if summary.reason else (result, result)
        canvas.text(
            summary.result,
            above,
            theme.LABEL,
            theme.TEXT if summary.reason else theme.MUTED,
            "right",
        )
        if summary.reason:
            canvas.text(summary.reason, below, theme.SMALL, theme.MUTED, "right")

    def _paint_fault(self, canvas: Canvas, box: Box, index: int, error: RecordError) -> None:
        """Paint the row of a game that cannot be read."""
        self._add_row(box, index)
        canvas.panel(box, theme.PANEL)
        above, below = box.inset(20, 16).cut_top(24, gap=0)
        canvas.text(_("This game cannot be read"), above, theme.STRONG, theme.DANGER)
        canvas.text(error.briefly(), below, theme.SMALL, theme.MUTED)

    def _open(self, index: int) -> None:
        """Replay a game, with a way back to this place in the list."""
        library, title, first = self._library, self._title, self.scroller.first
        self.navigator.open_replay(
            library.entry(index),
            lambda: self.navigator.go(
                LibraryView(self.services, self.navigator, library, title, first)
            ),
        )
