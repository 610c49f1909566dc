"""The panels that look the position up in the library: the moves played there, and the games."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from game import words
from game.i18n import _
from game.records import RecordError, dates
from game.rules import Move, Side
from game.storage.library import GameQuery, LibraryError, Listing
from game.study.commentary import percent
from game.study.explorer import Continuation, explore, node_at
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.screen import Screen
from game.ui.views.study import captions
from game.ui.views.study.cursor import Cursor
from game.ui.widgets.buttons import Button, button, segments, tooltip
from game.ui.widgets.controls import Control, Controls
from game.ui.widgets.scroller import BAR_WIDTH, Scroller
from game.ui.widgets.text_field import TextField

T = TypeVar("T")
_ROW = 28
_MOST_GAMES = 100


class Lookup:
    """Whose games are meant, and the library's last answer. Nothing is asked until it is shown."""

    def __init__(self, screen: Screen, cursor: Cursor) -> None:
        self.screen, self.cursor = screen, cursor
        self.scroller = Scroller(_ROW)
        self._player = TextField(limit=60)
        self._mine = False
        self._refreshed = False
        self._problem = ""
        self._question: object = None
        self._answer: list[Any] | None = None

    @property
    def among(self) -> GameQuery:
        """The games that count."""
        name = self.screen.services.settings.names[0]
        return GameQuery(player=self._player.text, mine=self._mine, my_name=name * self._mine)

    def enter(self) -> None:
        """Note that the library may have changed while the screen was away."""
        self._refreshed = False

    def poll(self) -> bool:
        """Keep up with the library, and say whether the answer may have changed."""
        library, changed = self.screen.services.profile.library, not self._refreshed
        try:
            if changed:
                self._refreshed, self._problem = True, ""
                library.refresh()
            changed |= not self._problem and library.poll()
        except LibraryError as error:
            self._problem, changed = str(error), True
        self._answer = None if changed else self._answer
        return changed

    def paint(
        self,
        controls: Controls,
        box: Box,
        ask: Callable[[], list[T]],
        paint_row: Callable[[Controls, Box, T], None],
        nothing: str,
    ) -> None:
        """Paint the rows that answer a question, over the choice of games."""
        foot, rest = box.cut_bottom(30, gap=2)
        answer = self._answered(ask)
        area = rest._replace(left=rest.left - 4, width=rest.width + BAR_WIDTH)
        for index, row in self.scroller.rows(controls, area, len(answer)):
            paint_row(controls, row, answer[index])
        if job := self.screen.services.profile.library.job:
            nothing = _("Indexing: {share}").format(share=percent(job.share))
        if not answer and self._refreshed:
            controls.canvas.paragraph(self._problem or nothing, rest.inset(16, 36), align="centre")
        whose, rest = foot.cut_left(196, gap=6)
        search, player = rest.cut_right(36, gap=6)
        options = {False: _("All"), True: _("Mine")}
        segments(controls, whose, options, self._mine, partial(setattr, self, "_mine"))
        self._player.paint(controls, player, _("A player"), _("A player"))
        button(controls, search, Button(_("Search in the library"), self._search, icon="library"))

    def _answered(self, ask: Callable[[], list[T]]) -> list[T]:
        """Return the answer, asking only when it may differ from the last."""
        question = ask, self.cursor.node.position, self.among
        if question != self._question:
            self._question, self._answer, self.scroller.first = question, None, 0
        if self._answer is None and self._refreshed and not self._problem:
            try:
                self._answer = ask()
            except LibraryError as error:
                self._problem = str(error)
        return self._answer or []

    def _search(self) -> None:
        """Go to the library's own screen."""
        screen, query = self.screen, replace(self.among, position=self.cursor.node.position)
        screen.navigator.open_library(query, partial(screen.navigator.go, screen))


class ExplorerPanel:
    """The moves, most played first, each with how its games ended."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._rows: list[tuple[Box, Move]] = []

    def pointed(self, controls: Controls) -> Move | None:
        """Return the move that the pointer is on."""
        return next((move for box, move in self._rows if box.holds(controls.pointer)), None)

    def paint(self, controls: Controls, box: Box) -> None:
        """Paint the rows."""
        self._rows = []
        nothing = _("No game in the library goes on from here")
        self._lookup.paint(controls, box, self._ask, self._paint_row, nothing)

    def _ask(self) -> list[Continuation]:
        lookup = self._lookup
        library = lookup.screen.services.profile.library
        return explore(library, lookup.cursor.node.position, lookup.among)

    def _paint_row(self, controls: Controls, box: Box, found: Continuation) -> None:
        """Paint a move, its count, and how those games ended."""
        canvas, cursor = controls.canvas, self._lookup.cursor
        play = partial(cursor.play, found.move)
        _add_row(controls, Control(f"explore {found.move}", box, play, group="found"))
        self._rows.append((box, found.move))
        move, rest = box.inset(8, 0).cut_left(68, gap=0)
        count, bar = rest.cut_left(54, gap=16)
        canvas.text(found.move, move)
        canvas.text(str(found.games), count, colour=theme.MUTED, align="right")
        first, second = cursor.board.colours
        shares = ((found.first_won, first), (found.drawn, theme.TRAY), (found.second_won, second))
        known = [share for share in shares if share[0]]
        _paint_shares(canvas, bar.inset(0, 4), known, found.unknown)
        one, other = (words.side_name(cursor.study.record.game, side) for side in Side)
        counts = (
            (one, found.first_won),
            (_("Draw"), found.drawn),
            (other, found.second_won),
            (_("No result"), found.unknown),
        )
        tooltip(controls, bar, " · ".join(f"{name} {count}" for name, count in counts if count))


class GamesPanel:
    """The latest games that reach the position. Each opens there."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup

    def paint(self, controls: Controls, box: Box) -> None:
        """Paint the rows."""
        nothing = _("No game in the library reaches this position")
        self._lookup.paint(controls, box, self._ask, self._paint_row, nothing)

    def _ask(self) -> list[Listing]:
        lookup = self._lookup
        query = replace(lookup.among, position=lookup.cursor.node.position)
        return lookup.screen.services.profile.library.find(query, limit=_MOST_GAMES)

    def _paint_row(self, controls: Controls, box: Box, listing: Listing) -> None:
        """Paint a game's name, result and date."""
        canvas, name = controls.canvas, captions.title(listing.summary)
        _add_row(controls, Control(name, box, partial(self._open, listing), group="found"))
        date, rest = box.inset(8, 0).cut_right(84, gap=6)
        result, rest = rest.cut_right(40, gap=6)
        canvas.text(name, rest, theme.SMALL)
        canvas.text(captions.result(listing.result), result, theme.SMALL, align="centre")
        when = words.printable(dates.shown(listing.tags))
        canvas.text(when, date, theme.SMALL, theme.MUTED, "right")

    def _open(self, listing: Listing) -> None:
        """Open a game where it reaches the position, with a way back to this study."""
        screen = self._lookup.screen
        try:
            record = screen.services.profile.library.load(listing)
        except (RecordError, LibraryError) as error:
            screen.say(str(error), seconds=theme.NOTICE)
            return
        at = node_at(record, self._lookup.cursor.node.position)
        screen.navigator.open_replay(record, partial(screen.navigator.go, screen), at)


def _add_row(controls: Controls, control: Control) -> None:
    """Register a row, and light it under the pointer."""
    if light := controls.add(control):
        controls.canvas.panel(control.box, theme.mix(theme.PANEL, theme.WHITE, light), radius=7)


def _paint_shares(
    canvas: Canvas, box: Box, shares: list[tuple[int, theme.Colour]], unknown: int
) -> None:
    """Paint a bar of results, then of the games without one, with percentages of them all."""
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
