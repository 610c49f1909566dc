"""The games that a search finds, fetched a page at a time and put into words."""

from functools import cached_property

from game import words
from game.app import routes
from game.i18n import _, ngettext
from game.records import RecordError, dates
from game.records.tree import UNFINISHED, UNKNOWN_PLAYER
from game.rules import Ending, Side
from game.session import descriptions
from game.session.seats import own_side, seats_of
from game.storage.library import GameQuery, Library, LibraryError, Listing, Order, Source
from game.ui.boards.base import Board
from game.ui.boards.factory import board_for
from game.words import name_key, name_words, printable

_PAGE = 40
_PAGES_KEPT = 4


def spelled_result(result: str) -> str:
    """Typeset a result, with `½` and a dash."""
    return result.replace("1/2", "½").replace("-", "–")


class GameRow:
    """What the list shows of one game."""

    def __init__(self, library: Library, listing: Listing) -> None:
        self.listing = listing
        self._library = library

    @cached_property
    def board(self) -> Board:
        """Its final position."""
        return board_for(self.listing.summary.root)

    @cached_property
    def players(self) -> str:
        """Who played."""
        return " – ".join(descriptions.player_name(self.listing.summary, side) for side in Side)

    @property
    def name(self) -> str:
        """Its title, or else its players."""
        if self.listing.damaged:
            return printable(self.listing.path.name)
        return printable(self.listing.title) or self.players

    @cached_property
    def fault(self) -> str:
        """What is wrong with its file."""
        try:
            self._library.load(self.listing)
        except RecordError as error:
            return error.briefly()
        return ""

    @cached_property
    def details(self) -> list[str]:
        """When, where and what was played: in full, then in shorter and shorter ways."""
        listing, start = self.listing, self.listing.start
        named = listing.title and set(listing.players) != {UNKNOWN_PLAYER}
        levels = [words.level_name(s.level) for s in seats_of(listing.summary) if s.level]
        date = printable(dates.shown(listing.tags))
        occasion = self.players if named else "", date, printable(listing.event)
        game, variant = words.of(start.game).name(), words.start_name(start)
        length = ngettext("{count} move", "{count} moves", (listing.plies + 1) // 2)
        ways = ((f"{game} {variant}", *levels), (variant, *levels), (variant,), ())
        return [" · ".join(filter(None, (*occasion, *what, length))) for what in ways]

    @cached_property
    def ending(self) -> tuple[str, str]:
        """Its result, and the reason."""
        record, outcome = self.listing.summary, self.listing.outcome
        silent = outcome and outcome.ending is Ending.DECLARED and "Termination" not in record.tags
        reason = "" if silent else descriptions.reason(record, outcome)
        if outcome and any(descriptions.is_you(record, side) for side in Side):
            return descriptions.headline(record, outcome), reason
        if outcome:
            return spelled_result(self.listing.result), reason
        if self.listing.source is Source.STUDY and not reason:
            return _("Study"), ""
        return descriptions.headline(record, None), reason

    @cached_property
    def reports(self) -> list[tuple[str, routes.Report]]:
        """The label and the route of the report on each of its players."""
        listing, label = self.listing, _("Report on {name}")
        if listing.damaged or listing.source is Source.STUDY:
            return []
        own = own_side(listing.header, (), saved=listing.source is Source.SAVED)
        return [
            (_("Your report"), routes.Report(listing.game))
            if side == own
            else (label.format(name=printable(name)), routes.Report(listing.game, name))
            for side, name in zip(Side, listing.players, strict=True)
            if name != UNKNOWN_PLAYER
        ]

    @property
    def resumable(self) -> bool:
        """Whether it is a saved game that can be continued."""
        return self.listing.source is Source.SAVED and self.listing.result == UNFINISHED


class Results:
    """The results of one search, replaced when the request or the library changes."""

    def __init__(self, library: Library, query: GameQuery, order: Order, *, reverse: bool) -> None:
        self.request = query, order, reverse
        self.error = ""
        """Why the search failed, if it did."""
        self._library = library
        self._pages: dict[int, list[GameRow]] = {}
        try:
            self.count = library.count(query)
        except LibraryError as error:
            self.count, self.error = 0, str(error)

    def row(self, index: int) -> GameRow | None:
        """Return a game, unless another running copy has just removed some."""
        number, place = divmod(index, _PAGE)
        if number not in self._pages:
            self._pages = dict(list(self._pages.items())[-_PAGES_KEPT:])
            self._pages[number] = self._fetch(number)
        page = self._pages[number]
        return page[place] if place < len(page) else None

    def searched_name(self) -> str:
        """Return the player that was asked for, or the free text if it is part of a name."""
        query, first = self.request[0], self.row(0)
        names, parts = first.listing.players if first else (), name_words(query.text)
        named = any(all(part in name_key(name) for part in parts) for name in names)
        return query.player or (query.text if named else "")

    def _fetch(self, number: int) -> list[GameRow]:
        """Return a page."""
        query, order, reverse = self.request
        try:
            found = self._library.find(query, order, number * _PAGE, _PAGE, reverse=reverse)
        except LibraryError as error:
            found, self.error = [], str(error)
        return [GameRow(self._library, listing) for listing in found]
