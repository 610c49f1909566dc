"""What to look for in the library, and in what order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from game.records.tokens import result_of
from game.rules import Position
from game.storage.library.card import RESULT_CODES, searchable
from game.storage.library.shelves import Source
from game.words import iso_date

MOST_WORDS = 8

_DATE = re.compile(r"([0-9]{4})(?:[-./][0-9]{0,2}){0,2}")
_AFTER_ANY_DAY = "~"


class Order(Enum):
    """What games are sorted by, as the columns of the index."""

    DATE = "date, place"
    PLAYER = "players, place"
    EVENT = "event, place"
    LENGTH = "plies, place"
    ADDED = "row"

    @property
    def descends(self) -> bool:
        """Whether the greatest comes first, unless that is reversed."""
        return self in (Order.DATE, Order.LENGTH)


@dataclass(frozen=True)
class Query:
    """Conditions that a game must all meet. Texts match any part, whatever the case and accents."""

    text: str = ""
    """Words, each of them a result, a date, or part of a name, a title or an event."""
    player: str = ""
    event: str = ""
    since: str = ""
    """A year, a month or a day, as `2016-09-19`. It is included, as `until` is."""
    until: str = ""
    result: str = ""
    position: Position | None = None
    game: str = ""
    source: Source | None = None
    mine: bool = False
    """Only the games that a person played here, and any other that `my_name` played."""
    my_name: str = ""

    def conditions(self) -> Iterator[tuple[str, tuple[object, ...]]]:
        """Yield the SQL and the values of all but the position."""
        for column, value in (("players", self.player), ("event", self.event)):
            if value.strip():
                yield f"instr({column}, ?)", (searchable(value),)
        if self.since:
            yield "date >= ?", (self.since,)
        if self.until:
            yield "date BETWEEN '0' AND ?", (self.until + _AFTER_ANY_DAY,)
        if self.result:
            yield "result = ?", (RESULT_CODES[self.result],)
        if self.game:
            yield "game = ?", (self.game,)
        if self.source is not None:
            yield "source = ?", (self.source.value,)
        if self.mine and (name := searchable(self.my_name)):
            yield "(mine OR instr(players, ?) AND instr(? || players || ?, ?))", _whole(name)
        elif self.mine:
            yield "mine", ()
        yield from map(_word, list(dict.fromkeys(self.text.split()))[:MOST_WORDS])


def _whole(name: str) -> tuple[str, ...]:
    """Return the values that match all of one player's name."""
    return name, "\n", "\n", f"\n{name}\n"


def _word(word: str) -> tuple[str, tuple[object, ...]]:
    """Return the condition for one word of a search."""
    if not word.isalpha() and (result := result_of(word)):
        return "result = ?", (RESULT_CODES[result],)
    named, text = "instr(players, ?) OR instr(event, ?)", searchable(word)
    if _DATE.fullmatch(word):
        typed = re.sub("[./]", "-", word)  # A month or a day may be half typed.
        date = iso_date(word) if re.search(r"-[2-9]\b|-[0-9]-", typed) else typed
        return f"(date BETWEEN ? AND ? OR {named})", (date, date + _AFTER_ANY_DAY, text, text)
    return f"({named})", (text, text)
