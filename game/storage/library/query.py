"""What to look for in the library, and in what order."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import reduce
from itertools import starmap
from operator import ge, le, or_

from game.records.tokens import result_of
from game.rules import Position
from game.storage.library.blocks import Block
from game.storage.library.card import GAME_CODES, RESULT_CODES, searchable
from game.storage.library.shelves import Source
from game.words import iso_date

MOST_WORDS = 8

Test = Callable[[Block], int]
"""Returns those of a block's games that meet a condition."""

_DATE = re.compile(r"[0-9]{4}(?:[-./][0-9]{0,2}){0,2}")
_BEFORE_ANY_DAY, _AFTER_ANY_DAY = "0", "~"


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
class GameQuery:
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

    def tests(self) -> Iterator[Test]:
        """Yield one for each condition but the position, the cheapest first."""
        if self.result:
            yield _with_result(self.result)
        if self.game:
            yield lambda block: block.marked("game", GAME_CODES[self.game])
        if (source := self.source) is not None:
            yield lambda block: block.marked("source", source)
        if player := searchable(self.player):
            yield lambda block: block.containing("players", player)
        if event := searchable(self.event):
            yield lambda block: block.containing("event", event)
        if self.mine:
            yield _mine(searchable(self.my_name))
        if self.since or self.until:
            yield lambda block: block.passing("date", ge, self.since or _BEFORE_ANY_DAY)
        if self.until:
            yield lambda block: block.passing("date", le, self.until + _AFTER_ANY_DAY)
        yield from map(_with_word, list(dict.fromkeys(self.text.split()))[:MOST_WORDS])


def _with_result(result: str) -> Test:
    """Return the test for a result."""
    return lambda block: block.marked("result", RESULT_CODES[result])


def _mine(name: str) -> Test:
    """Return the test for the games played here, or by someone of exactly a name."""
    if not name:
        return lambda block: block.marked("mine", True)
    return lambda block: block.marked("mine", True) | block.containing("players", f"\n{name}\n")


def _with_word(word: str) -> Test:
    """Return the test for one word of a search."""
    if not word.isalpha() and (result := result_of(word)):
        return _with_result(result)
    if not searchable(word):  # A lone accent.
        return lambda block: block.marked("present", True)
    parts = dict.fromkeys(("players", "event"), searchable(word))
    if _DATE.fullmatch(word):
        typed = re.sub("[./]", "-", word)  # A month or a day may be half typed.
        parts["date"] = iso_date(word) if re.search(r"-[2-9]\b|-[0-9]-", typed) else typed
    return lambda block: reduce(or_, starmap(block.containing, parts.items()))
