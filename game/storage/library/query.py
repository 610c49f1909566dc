"""What to look for in the library, and in what order."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum

from game.records import dates
from game.records.tokens import result_of
from game.rules import Position
from game.storage.library.indexed_game import GAME_CODES, RESULT_CODES, searchable
from game.storage.library.record_files import Source

Bind = Callable[[str], str]
"""Takes the value of an SQL parameter, and returns its placeholder."""

_YEAR_FIRST = re.compile(r"[0-9]{4}(?:[-./][0-9]{0,2}){0,2}")
_YEAR_LAST = re.compile(r"(?:[0-9]{1,2}[-./]){1,2}[0-9]{2,4}")
_POSSIBLE_DATES = (
    "substr(date, 1, instr(date || ' ', ' ') - 1)",
    "substr(date, instr(date, ' ') + 1)",
)
"""The first and the last of the dates that a game may have, which are usually the same."""


class Order(Enum):
    """What games are sorted by, as the columns of the index."""

    DATE = "date, added_ns"
    PLAYER = "first, second, added_ns"
    EVENT = "event, added_ns"
    LENGTH = "plies, added_ns"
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
    """Words that are all in the other player's name."""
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

    def conditions(self, bind: Bind) -> Iterator[str]:
        """Yield the SQL for each condition but the position, the cheapest first."""
        if self.result:
            yield f"result = {RESULT_CODES[self.result]}"
        if self.game:
            yield f"game = {GAME_CODES[self.game]}"
        if self.source is not None:
            yield f"source = {self.source.value}"
        if self.player or self.opponent:
            yield _between(*([*map(bind, _words(name))] for name in (self.player, self.opponent)))
        if event := searchable(self.event):
            yield f"instr(event, {bind(event)})"
        if self.mine:
            name = searchable(self.my_name)
            yield f"mine OR {bind(name)} IN (first, second)" if name else "mine"
        if self.since or self.until:
            # `~` sorts after any day, so that a year or a month stands for all its days.
            since, until = bind(self.since), bind(f"{self.until}~")
            inside = (f"{date} || '~' >= {since} AND {date} <= {until}" for date in _POSSIBLE_DATES)
            yield f"date != '' AND ({' OR '.join(inside)})"
        yield from (_with_word(word, bind) for word in dict.fromkeys(self.text.split()))


def _between(player: list[str], opponent: list[str]) -> str:
    """Return the SQL for two names on either side, given the placeholders of their words."""

    def named(side: str, words: list[str]) -> str:
        return " AND ".join(f"instr({side}, {word})" for word in words) or "TRUE"

    sides = ("first", "second"), ("second", "first")
    return " OR ".join(f"{named(one, player)} AND {named(other, opponent)}" for one, other in sides)


def _words(text: str) -> list[str]:
    """Split a name into its words, as the index spells them."""
    return searchable(text).replace(",", " ").split()


def _with_word(word: str, bind: Bind) -> str:
    """Return the SQL for one word of a free-text search."""
    if not word.isalpha() and (result := result_of(word)):
        return f"result = {RESULT_CODES[result]}"
    part = searchable(word).strip(",")
    parts = [(column, part) for column in ("first", "second", "event")]
    if _YEAR_FIRST.fullmatch(word):
        typed = re.sub("[./]", "-", word)  # A month or a day may be half typed.
        whole = re.search(r"-[2-9]\b|-[0-9]-", typed)
        parts += (("date", date) for date in (dates.readings(word) if whole else [typed]))
    elif _YEAR_LAST.fullmatch(word):
        parts += (("date", date) for date in dates.readings(word))
    return " OR ".join(f"instr({column}, {bind(text)})" for column, text in parts)
