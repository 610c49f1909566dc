"""What the player has achieved: the results against the computer, and the puzzles solved."""

import datetime
import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.rules import Position, Side
from game.storage.json_store import Fields, JsonStore

FORMAT = 3
WIN, DRAW, LOSS = "WDL"
_FORMAT_1_RATINGS = {
    "blocus": (240, 360, 450, 590, 740, 880, 1170, 1570),
    "abalone": (350, 520, 700, 880, 1060, 1260, 1460, 4150),
}
"""What a result against each level counts as. Level 8 has grown stronger since."""


@dataclass(frozen=True)
class Result:
    """A finished game against our engine, from the player's side."""

    letter: Annotated[str, Meta(pattern=r"^[WDL]\Z")]
    rating: Annotated[int, Meta(ge=0, le=9999)]
    """The opponent's."""
    opponent: str = ""
    """A character's name."""
    side: Side = Side.FIRST
    helped: bool = False
    """Whether the player had help, which forfeits any gain."""
    day: datetime.date | None = None
    """None for a result of format 1."""
    game_id: str = ""
    """Empty for a result of format 1 or 2."""
    rated: bool = True
    """False for a helped result of format 2, which never changed the rating."""


@dataclass(frozen=True)
class Achievements:
    """The content of `progress.json`."""

    results: Mapping[str, tuple[Result, ...]] = field(default_factory=dict)
    """For each game, oldest first."""
    solved: frozenset[str] = frozenset()
    """The positions of the solved puzzles. Unlike their numbers, these never change."""


def _holds(achievements: Achievements, game_id: str) -> bool:
    """Say whether any result is that of a game."""
    results = chain(*achievements.results.values())
    return bool(game_id) and any(result.game_id == game_id for result in results)


def _union(own: Sequence[Result], other: Sequence[Result]) -> tuple[Result, ...]:
    """Interleave two lists of results by day. One with no id is known by its other fields."""
    held, new = Counter(result.game_id or result for result in own), []
    for result in other:
        held[key := result.game_id or result] -= 1
        if held[key] < 0:
            new.append(result)
    return tuple(heapq.merge(own, new, key=lambda result: result.day or datetime.date.min))


class Progress(JsonStore[Achievements]):
    """The achievements kept in a data folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "progress.json", FORMAT, Achievements)

    def migrated(self, fields: Fields, version: int) -> Fields:
        """Convert the results, so that they give the rating that they always gave.

        Format 1 had letters for each level, as in `"blocus 3": "LWW"`; lower levels come first.
        Format 2 did not count a helped result at all.
        """
        if not isinstance(earlier := fields.get("results"), dict):
            return fields
        if version == 2:
            for result in chain(*(some for some in earlier.values() if isinstance(some, list))):
                if isinstance(result, dict) and result.get("helped"):
                    result["rated"] = False
            return fields
        results: Fields = {}
        for game, ratings in _FORMAT_1_RATINGS.items():
            for level, rating in enumerate(ratings, start=1):
                for letter in str(earlier.pop(f"{game} {level}", "")):
                    results.setdefault(game, []).append({"letter": letter, "rating": rating})
        return fields | {"results": earlier | results}  # What is left over is reported as bad.

    def results(self, game: str) -> tuple[Result, ...]:
        """Return a game's results, oldest first."""
        return self.value.results.get(game, ())

    def has(self, game_id: str) -> bool:
        """Say whether a game has been counted."""
        return _holds(self.value, game_id)

    def add_result(self, game: str, result: Result) -> None:
        """Count a game, unless this running copy or another already has."""

        def added(old: Achievements) -> Achievements:
            results = {**old.results, game: (*old.results.get(game, ()), result)}
            return old if _holds(old, result.game_id) else replace(old, results=results)

        if self.has(result.game_id):
            self.retry()
        else:
            self.update(added)

    def merge(self, other: Achievements) -> None:
        """Add the results and the solved puzzles of another copy of the file."""

        def merged(own: Achievements) -> Achievements:
            results = {
                game: _union(own.results.get(game, ()), other.results.get(game, ()))
                for game in own.results.keys() | other.results.keys()
            }
            return Achievements(results, own.solved | other.solved)

        self.update(merged)

    def add_solved(self, puzzle: Position) -> None:
        """Remember that a puzzle has been solved."""
        self.update(lambda value: replace(value, solved=value.solved | {puzzle.fen()}))
