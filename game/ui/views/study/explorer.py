"""The Explorer and Games tabs: the moves played in this position, and the games that reach it."""

from functools import partial

from game import words
from game.app.study.commands import FilterGames, Play
from game.coach.commentary import percent
from game.i18n import _
from game.records import RecordError
from game.rules import Move, Side
from game.storage.library import LibraryError
from game.study.explorer import Continuation
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.study.base import StudyScreen
from game.ui.widgets.buttons import Button, button, segments, tooltip
from game.ui.widgets.controls import Control, Controls
from game.ui.widgets.scroller import BAR_WIDTH, Scroller
from game.ui.widgets.text_field import TextField

_ROW = 28


class ExplorerPanel:
    """Paints the rows of either tab, over the choice of whose games count."""

    def __init__(self, screen: StudyScreen) -> None:
        self._screen, self._scroller = screen, Scroller(_ROW)
        self._player = TextField("", lambda name: screen.send(FilterGames(player=name)), limit=60)
        self._listed: object = None

    def paint(self, box: Box) -> Move | None:
        """Paint the panel, and return the move under the pointer."""
        screen, controls, state = self._screen, self._screen.controls, self._screen.state
        found, pointed, (foot, rest) = state.explorer, None, box.cut_bottom(30, gap=2)
        if self._listed != (listed := (state.tab, state.review.fen, found.mine, found.player)):
            self._listed, self._scroller.first = listed, 0
        area = rest._replace(left=rest.left - 4, width=rest.width + BAR_WIDTH)
        for index, row in self._scroller.rows(controls, area, len(found.moves or found.games)):
            if found.games:
                self._paint_game(row, index)
            else:
                self._paint_move(row, found.moves[index])
                pointed = found.moves[index].move if row.holds(controls.pointer) else pointed
        controls.canvas.paragraph(found.message, rest.inset(16, 36), align="centre")
        whose, rest = foot.cut_left(196, gap=6)
        search, player = rest.cut_right(36, gap=6)
        options = {False: _("All"), True: _("Mine")}
        segments(controls, whose, options, found.mine, lambda mine: screen.send(FilterGames(mine)))
        self._player.paint(controls, player, _("A player"), _("A player"))
        button(controls, search, Button(_("Search in the library"), self._search, icon="library"))
        return pointed

    def _paint_move(self, box: Box, found: Continuation) -> None:
        """Paint a move, its count, and how those games ended."""
        screen, controls, canvas = self._screen, self._screen.controls, self._screen.controls.canvas
        play = screen.sender(Play((found.move,)))
        _add_row(controls, Control(f"explore {found.move}", box, play, group="found"))
        move, rest = box.inset(8, 0).cut_left(68, gap=0)
        count, bar = rest.cut_left(54, gap=16)
        canvas.text(found.move, move)
        canvas.text(str(found.games), count, colour=theme.MUTED, align="right")
        first, second = screen.board.colours
        shares = ((found.first_won, first), (found.drawn, theme.TRAY), (found.second_won, second))
        known = [share for share in shares if share[0]]
        _paint_shares(canvas, bar.inset(0, 4), known, found.unknown)
        one, other = (words.side_name(screen.record.game, side) for side in Side)
        counts = (
            (one, found.first_won),
            (_("Draw"), found.drawn),
            (other, found.second_won),
            (_("No result"), found.unknown),
        )
        tooltip(controls, bar, " · ".join(f"{name} {count}" for name, count in counts if count))

    def _paint_game(self, box: Box, index: int) -> None:
        """Paint a game's title, result and date."""
        controls, (title, result, date) = (
            self._screen.controls,
            self._screen.state.explorer.games[index],
        )
        _add_row(controls, Control(title, box, partial(self._open, index), group="found"))
        right, rest = box.inset(8, 0).cut_right(84, gap=6)
        middle, rest = rest.cut_right(40, gap=6)
        controls.canvas.text(title, rest, theme.SMALL)
        controls.canvas.text(result, middle, theme.SMALL, align="centre")
        controls.canvas.text(date, right, theme.SMALL, theme.MUTED, "right")

    def _open(self, index: int) -> None:
        """Open a listed game where it reaches the position."""
        screen = self._screen
        try:
            record, at = screen.controller.explorer.load(index, screen.node.position)
        except (RecordError, LibraryError) as error:
            screen.say(str(error), seconds=theme.NOTICE)
        else:
            screen.navigator.open_replay(record, screen.come_back, at)

    def _search(self) -> None:
        """Show the same games on the library's screen."""
        screen = self._screen
        query = screen.controller.explorer.query(screen.node.position)
        screen.navigator.open_library(query, screen.come_back)


def _add_row(controls: Controls, control: Control) -> None:
    """Register a row, and light it under the pointer."""
    if light := controls.add(control):
        controls.canvas.panel(control.box, theme.mix(theme.PANEL, theme.WHITE, light), radius=7)


def _paint_shares(
    canvas: Canvas, box: Box, shares: list[tuple[int, theme.Colour]], unknown: int
) -> None:
    """Paint a bar of the results and of the games without one, as percentages of all games."""
    if not shares:
        canvas.panel(box, theme.BUTTON, radius=5)
        canvas.text(_("No result"), box, theme.CAPTION, theme.MUTED, "centre")
        return
    results = len(shares)
    shares = [*shares, (unknown, theme.BUTTON)] if unknown else shares
    canvas.panel(box.cut_left(12)[0], shares[0][1], radius=5)
    canvas.panel(box.cut_right(12)[0], shares[-1][1], radius=5)
    total, rest = sum(count for count, _colour in shares), box.inset(5, 0)
    width = rest.width
    for index, (count, colour) in enumerate(shares):
        part, rest = rest.cut_left(width * count / total, gap=0)
        canvas.rectangle(part, colour)
        label, ink = percent(count / total), theme.HOLE if max(colour) > 160 else theme.TEXT
        if index == results:
            label, ink = f"? {label}", theme.MUTED
        if canvas.text_width(label, theme.CAPTION) + 8 < part.width:
            last = 0 < index == len(shares) - 1
            canvas.text(label, part.inset(3, 0), theme.CAPTION, ink, "right" if last else "left")
