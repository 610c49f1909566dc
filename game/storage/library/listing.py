"""A game as a search finds it: enough to show it, and to fetch its record."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from game.records import Node, Record, dates
from game.records.tree import RESULTS, UNKNOWN_PLAYER
from game.rules import Ending, Outcome, Position, parse_position
from game.storage.library.indexed_game import TITLE_TAG
from game.storage.library.record_files import FileId, Source


class Stored(NamedTuple):
    """Where a game was in its file when it was indexed."""

    start: int
    length: int
    checksum: int
    place: int
    """Nanoseconds, which order the games of one date."""


@dataclass(frozen=True)
class Listing:
    """One game of the library, or a file that should have been one."""

    id: str
    """It outlasts the index."""
    file: FileId
    path: Path
    stored: Stored
    result: str
    plies: int
    fields: Any
    """What `indexed_game_of` put in the summary, or None if the game cannot be read."""

    @property
    def source(self) -> Source:
        """How it came into the library."""
        return self.file.source

    @property
    def damaged(self) -> bool:
        """Whether it cannot be read. `Library.load` says why."""
        return not self.fields

    @property
    def players(self) -> tuple[str, str]:
        """The first player and the second."""
        first, second = self._fields[0]
        return first, second

    @property
    def tags(self) -> dict[str, str]:
        """Its other tags, cut short if they are very long."""
        return dict(self._fields[1])

    @property
    def title(self) -> str:
        """The name that it was given, if any."""
        return self.tags.get(TITLE_TAG, "")

    @property
    def event(self) -> str:
        """Where it was played."""
        return self.tags.get("Event", "")

    @property
    def date(self) -> str:
        """Its date, as the record spells it."""
        return dates.written(self.tags)

    @property
    def start(self) -> Position:
        """The position that it starts from."""
        return parse_position(self._fields[2])

    @cached_property
    def summary(self) -> Record:
        """A record of its tags and its final position, without the moves."""
        return Record(Node(parse_position(self._fields[3])), self.players, self.result, self.tags)

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, if it has a result."""
        winners = (side for side, text in RESULTS.items() if text == self.result)
        return Outcome(next(winners), Ending[name]) if (name := self._fields[4]) else None

    @property
    def _fields(self) -> Any:
        """The summary, which is blank for a game that cannot be read."""
        return self.fields or [[UNKNOWN_PLAYER] * 2, {}, "", "", ""]
