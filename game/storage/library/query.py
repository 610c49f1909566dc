"""What to look for in the library, and in what order."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum

from game.records import dates
from game.records.tokens import result_of
from game.rules import Position, Side
from game.storage.library.indexed_game import GAME_CODES, RESULT_CODES
from game.storage.library.record_files import Source
from game.words import name_key, name_words, searchable

Bind = Callable[[str], str]
"""Takes the value of an SQL parameter, and returns its placeholder."""

_NAME_COLUMNS = "first", "second"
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
    whole_names: bool = False
    """Whether a `player` or an `opponent` that is someone's whole name matches no other name."""
    side: Side | None = None
    """The side that `player` played, and that the local player played if `mine` is set."""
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
        sides = list(Side) if self.side is None else [self.side]
        if self.player or self.opponent:
            player, opponent = (self._named(text, bind) for text in (self.player, self.opponent))
            yield " OR ".join(f"{player[side]} AND {opponent[side.other]}" for side in sides)
        if event := searchable(self.event):
            yield f"instr(event, {bind(event)})"
        if self.mine:
            named = _is_name(self.my_name, bind)
            yield " OR ".join(_is_mine(side, named) for side in sides)
        if self.since or self.until:
            # `~` sorts after any day, so that a year or a month stands for all its days.
            since, until = bind(self.since), bind(f"{self.until}~")
            inside = (f"{date} || '~' >= {since} AND {date} <= {until}" for date in _POSSIBLE_DATES)
            yield f"date != '' AND ({' OR '.join(inside)})"
        yield from (_with_word(word, bind) for word in dict.fromkeys(self.text.split()))

    def _named(self, text: str, bind: Bind) -> list[str]:
        """Return, for each side, the SQL for its player's name matching a text."""
        matches = _has_words(text, bind)
        if not (self.whole_names and name_words(text)):
            return matches
        whole = _is_name(text, bind)
        games = f"SELECT 1 FROM games WHERE source != {Source.STUDY.value}"
        taken = f"EXISTS ({games} AND ({' OR '.join(whole)}))"
        return [f"CASE WHEN {taken} THEN {whole[s]} ELSE {matches[s]} END" for s in Side]


def _has_words(text: str, bind: Bind) -> list[str]:
    """Return, for each side, the SQL for its player's name holding all the words of a text."""
    words = [*map(bind, name_words(text))]
    return [
        " AND ".join(f"instr({column}, {word})" for word in words) or "TRUE"
        for column in _NAME_COLUMNS
    ]


def _is_name(name: str, bind: Bind) -> list[str]:
    """Return, for each side, the SQL for its player having a name, in any spelling."""
    if not (key := name_key(name)):
        return ["FALSE", "FALSE"]
    likely, placeholder = _has_words(name, bind), bind(key)  # `name_key` is slow, so it comes last.
    return [f"({likely[s]} AND name_key({_NAME_COLUMNS[s]}) = {placeholder})" for s in Side]


def _is_mine(side: Side, named: list[str]) -> str:
    """Return the SQL for the local player being on a side, given where their name is.

    If two people played here and neither has that name, both sides count.
    """
    own, other = 1 << side, 1 << side.other
    return (
        f"CASE mine WHEN {own} THEN TRUE WHEN {other} THEN FALSE WHEN 0 THEN {named[side]}"
        f" ELSE {named[side]} OR NOT {named[side.other]} END"
    )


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
