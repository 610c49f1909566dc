"""The controls that filter and sort the library: the search bar and the side panel."""

from dataclasses import replace
from enum import Enum, auto
from functools import partial

from game import words
from game.i18n import _
from game.records import Node, dates
from game.records.tree import RESULTS, UNFINISHED
from game.rules import GAMES, Side
from game.storage.library import GameQuery, Order, Source
from game.ui.art import theme
from game.ui.boards.factory import board_for
from game.ui.render.box import Box
from game.ui.views.library.results import spelled_result
from game.ui.widgets.buttons import Button, button, segments
from game.ui.widgets.controls import Control, Controls
from game.ui.widgets.text_field import FIELD_HEIGHT, TextField

WIDTH = 264
_SECTION_HEIGHT = 36
_SEGMENTS_HEIGHT = 38


class Section(Enum):
    """A part of the library."""

    ALL = auto()
    MINE = auto()
    STUDIES = auto()
    IMPORTED = auto()


_SOURCES = {Section.STUDIES: Source.STUDY, Section.IMPORTED: Source.IMPORTED}


def _date(text: str) -> str:
    """Return the date that a field holds, or nothing if it is ambiguous or no date."""
    found = dates.readings(text)
    return found[0] if len(found) == 1 else ""


class Filters:
    """The current filters, and their controls."""

    def __init__(self, query: GameQuery, my_name: str, *, of_file: bool) -> None:
        self.order, self.reverse = Order.ADDED if of_file else Order.DATE, False
        self.search = TextField(limit=100)
        self._player, self._event = TextField(limit=100), TextField(limit=100)
        self._since, self._until = TextField(limit=40), TextField(limit=40)
        self._my_name, self._of_file = my_name, of_file
        self.start_from(query)

    def start_from(self, query: GameQuery) -> None:
        """Set every control to a query."""
        self._chosen = query
        self._section = Section.MINE if query.mine else Section.ALL
        self._board = query.position and board_for(Node(query.position))
        self.search.text, self._player.text, self._event.text = (
            query.text,
            query.player,
            query.event,
        )
        self._since.text, self._until.text = query.since, query.until

    @property
    def query(self) -> GameQuery:
        """What the controls ask for."""
        return replace(
            self._chosen,
            text=self.search.text.strip(),
            player=self._player.text.strip(),
            event=self._event.text.strip(),
            since=_date(self._since.text),
            until=_date(self._until.text),
            source=_SOURCES.get(self._section),
            mine=self._section is Section.MINE,
            my_name=self._my_name if self._section is Section.MINE else "",
        )

    def paint_bar(self, controls: Controls, box: Box) -> None:
        """Paint the search field and the choice of order."""
        orders = {
            **({Order.ADDED: _("File")} if self._of_file else {}),
            Order.DATE: _("Date"),
            Order.PLAYER: _("Name"),
            Order.EVENT: _("Event"),
            Order.LENGTH: _("Length"),
        }
        direction, rest = box.cut_right(theme.BUTTON_HEIGHT, gap=8)
        widest = max(controls.canvas.text_width(label, theme.LABEL) for label in orders.values())
        sort, field = rest.cut_right(len(orders) * (widest + 14) + 6)
        self.search.paint(controls, field, _("Search"), _("Name, event, year, result"), "search")
        segments(controls, sort, orders, self.order, self._sort)
        down = self.order.descends != self.reverse
        icon = "arrow-down-wide-narrow" if down else "arrow-up-narrow-wide"
        button(controls, direction, Button(_("Reverse the order"), self._reverse, icon=icon))

    def paint_dialog_box(self, controls: Controls, box: Box) -> None:
        """Paint the filters."""
        canvas = controls.canvas
        canvas.card(box)
        rest = box.inset(14)
        if not self._of_file:
            sections, rest = rest.cut_top(len(Section) * _SECTION_HEIGHT, gap=12)
            self._paint_sections(controls, sections)
        games = {"": _("Both"), **{game: words.of(game).name() for game in GAMES}}
        results = {"": _("Any")}
        for result in (RESULTS[Side.FIRST], RESULTS[None], RESULTS[Side.SECOND], UNFINISHED):
            results[result] = "½" if result == RESULTS[None] else spelled_result(result)
        for name, options in (("game", games), ("result", results)):
            row, rest = rest.cut_top(_SEGMENTS_HEIGHT, gap=8)
            chosen = getattr(self._chosen, name)
            segments(controls, row, options, chosen, partial(self._choose, name))
            canvas.outline(row, theme.BUTTON, 11, weight=1)
        for field, name, icon in (
            (self._player, _("Player"), "user"),
            (self._event, _("Event"), "trophy"),
        ):
            row, rest = rest.cut_top(FIELD_HEIGHT, gap=8)
            field.paint(controls, row, f"{name}:", name, icon)
        row, rest = rest.cut_top(FIELD_HEIGHT, gap=8)
        dates = (self._since, _("From date")), (self._until, _("To date"))
        for (field, name), column in zip(dates, row.columns(2, gap=8), strict=True):
            field.paint(controls, column, name, name)
            if field.text.strip() and not _date(field.text) and controls.typing is not field:
                canvas.outline(column, theme.DANGER, 10)
        clear, rest = rest.cut_bottom(36, gap=8)
        if self._board:
            self._paint_position(controls, rest._replace(height=min(rest.height, rest.width)))
        if self.query != GameQuery():
            reset = partial(self.start_from, GameQuery())
            button(controls, clear, Button(_("Clear the search"), reset, icon="x", captioned=True))

    def _paint_sections(self, controls: Controls, box: Box) -> None:
        """Paint the parts of the library."""
        canvas = controls.canvas
        for section, icon, label in (
            (Section.ALL, "library", _("All games")),
            (Section.MINE, "user", _("My games")),
            (Section.STUDIES, "book-open", _("Studies")),
            (Section.IMPORTED, "import", _("Imported")),
        ):
            row, box = box.cut_top(_SECTION_HEIGHT, gap=0)
            chosen, click = section is self._section, partial(self._show, section)
            light = controls.add(Control(label, row, click, group="section", preferred=chosen))
            if chosen or light:
                face = theme.CHOSEN if chosen else theme.mix(theme.PANEL, theme.WHITE, light / 2)
                canvas.panel(row, face, radius=9)
            picture, caption = row.inset(12, 0).cut_left(18, gap=10)
            canvas.icon(icon, picture.centre, 18, theme.ACCENT if chosen else theme.MUTED)
            canvas.text(label, caption, theme.LABEL, theme.TEXT if chosen else theme.MUTED)

    def _paint_position(self, controls: Controls, box: Box) -> None:
        """Paint the position that the games must reach."""
        assert self._board
        heading, picture = box.cut_top(28, gap=2)
        remove, heading = heading.cut_right(28)
        controls.canvas.text(_("Reaching this position"), heading, theme.SMALL, theme.MUTED)
        button(controls, remove, Button(_("Any position"), self._forget_position, icon="x"))
        self._board.paint(controls.canvas, picture, bare=True)

    def _choose(self, name: str, value: str) -> None:
        """Filter by game or by result."""
        self._chosen = replace(self._chosen, **{name: value})  # type: ignore[arg-type]

    def _show(self, section: Section) -> None:
        """Show one section of the library."""
        self._section = section

    def _forget_position(self) -> None:
        """Stop asking for a position."""
        self._chosen, self._board = replace(self._chosen, position=None), None

    def _sort(self, order: Order) -> None:
        """Sort by an order, or reverse it if it is already chosen."""
        self.order, self.reverse = order, order is self.order and not self.reverse

    def _reverse(self) -> None:
        """Reverse the order."""
        self.reverse = not self.reverse
