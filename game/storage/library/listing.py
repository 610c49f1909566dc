"""A game as a search finds it: enough to show it, and to fetch its record."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from game.records import Node, Record, dates
from game.records.tree import RESULTS, UNKNOWN_PLAYER
from game.rules import Ending, Outcome, Position, parse_position
from game.storage.library.indexed_game import TITLE_TAG
from game.storage.library.record_files import FileId, Source

_start_position = lru_cache(maxsize=64)(parse_position)


class Location(NamedTuple):
    """Where a game was in its file when it was indexed."""

    start: int
    length: int
    checksum: int
    added_ns: int
    """When it was stored, which orders the games of one date."""


@dataclass(frozen=True)
class Listing:
    """One game of the library, or a file that should have been one."""

    id: str
    """It stays the same when the index is rebuilt."""
    file: FileId
    path: Path
    stored: Location
    result: str
    plies: int
    players: tuple[str, str] = (UNKNOWN_PLAYER, UNKNOWN_PLAYER)
    tags: dict[str, str] = field(default_factory=dict)
    """Its other tags, cut short if they are very long."""
    start_fen: str = ""
    end_fen: str = ""
    ending: str | None = None
    """The name of its `Ending`, if it has a result."""
    moves: str = ""
    """Its main line, with spaces between the moves."""
    possible_dates: str = ""
    """Each date that it may have, as `2016-09-19`, with a space between."""

    @property
    def source(self) -> Source:
        """How it came into the library."""
        return self.file.source

    @property
    def damaged(self) -> bool:
        """Whether it cannot be read. `Library.load` says why."""
        return not self.start_fen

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
        return _start_position(self.start_fen)

    @property
    def game(self) -> str:
        """The name of the game that was played."""
        return self.start.game

    @property
    def header(self) -> Record:
        """A record of its tags and its start, without the moves. It costs less than `summary`."""
        return Record(Node(self.start), self.players, self.result, self.tags)

    @cached_property
    def summary(self) -> Record:
        """A record of its tags and its final position, without the moves."""
        return Record(
            Node(parse_position(self.end_fen)), self.players, self.result, dict(self.tags)
        )

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, if it has a result."""
        winners = (side for side, text in RESULTS.items() if text == self.result)
        return Outcome(next(winners), Ending[self.ending]) if self.ending else None
