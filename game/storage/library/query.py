"""What to look for in the library, and in what order."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache, reduce
from itertools import starmap
from operator import and_, or_

from game.records import dates
from game.records.tokens import result_of
from game.rules import Position
from game.storage.library.blocks import Block
from game.storage.library.indexed_game import GAME_CODES, RESULT_CODES, searchable
from game.storage.library.record_files import Source

Test = Callable[[Block], int]
"""Returns those of a block's games that meet a condition."""

_YEAR_FIRST = re.compile(r"[0-9]{4}(?:[-./][0-9]{0,2}){0,2}")
_YEAR_LAST = re.compile(r"(?:[0-9]{1,2}[-./]){1,2}[0-9]{2,4}")
_AFTER_ANY_DAY = "~"


class Order(Enum):
    """What games are sorted by, as the columns of the index."""

    DATE = "date, place"
    PLAYER = "first, second, place"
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
    """Words that are all in one player's name, in any order."""
    opponent: str = ""
    """The same, for the other player."""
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
        if self.player or self.opponent:
            yield _between(_words(self.player), _words(self.opponent))
        if event := searchable(self.event):
            yield lambda block: block.containing("event", event)
        if self.mine:
            yield _mine(searchable(self.my_name))
        if self.since or self.until:
            yield _in_range(self.since, self.until)
        yield from map(_with_word, dict.fromkeys(self.text.split()))


def _with_result(result: str) -> Test:
    """Return the test for a result."""
    return lambda block: block.marked("result", RESULT_CODES[result])


def _mine(name: str) -> Test:
    """Return the test for the games played here, or by someone of exactly a name."""
    if not name:
        return lambda block: block.marked("mine", True)
    named = _between([f"\n{name}\n"], [])
    return lambda block: block.marked("mine", True) | named(block)


def _between(player: list[str], opponent: list[str]) -> Test:
    """Return the test for a player on either side, against an opponent. No words mean anyone."""

    def named(block: Block, side: str, words: list[str]) -> int:
        found = (block.containing(side, word) for word in words)
        return reduce(and_, found) if words else block.marked("present", True)

    return lambda block: (
        named(block, "first", player) & named(block, "second", opponent)
        | named(block, "second", player) & named(block, "first", opponent)
    )


def _words(text: str) -> list[str]:
    """Cut a name into its words, as the index spells them."""
    return searchable(text).replace(",", " ").split()


def _in_range(since: str, until: str) -> Test:
    """Return the test for a date that may be in a range: by either reading, or by any day of it."""

    @cache
    def inside(possible: bytes) -> bool:
        return any(
            date + _AFTER_ANY_DAY >= since and date <= until + _AFTER_ANY_DAY
            for date in possible.decode().split()
        )

    return lambda block: block.passing("date", inside)


def _with_word(word: str) -> Test:
    """Return the test for one word of a search."""
    if not word.isalpha() and (result := result_of(word)):
        return _with_result(result)
    if not (part := searchable(word).strip(",")):  # A lone accent.
        return lambda block: block.marked("present", True)
    parts = [(column, part) for column in ("first", "second", "event")]
    if _YEAR_FIRST.fullmatch(word):
        typed = re.sub("[./]", "-", word)  # A month or a day may be half typed.
        whole = re.search(r"-[2-9]\b|-[0-9]-", typed)
        parts += (("date", date) for date in (dates.readings(word) if whole else [typed]))
    elif _YEAR_LAST.fullmatch(word):
        parts += (("date", date) for date in dates.readings(word))
    return lambda block: reduce(or_, starmap(block.containing, parts))
