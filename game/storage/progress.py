"""What the player has achieved: the results against the computer, and the puzzles solved."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.engine.games import ENGINE_GAMES
from game.rules import Position, Side
from game.storage.document import Document, Fields

FORMAT = 2
WIN, DRAW, LOSS = "WDL"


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
    """Whether the player took a hint or a move back."""
    day: datetime.date | None = None
    """None for a result of format 1."""


@dataclass(frozen=True)
class Achievements:
    """The content of `progress.json`."""

    results: Mapping[str, tuple[Result, ...]] = field(default_factory=dict)
    """For each game, oldest first."""
    solved: frozenset[str] = frozenset()
    """Puzzles by their positions, which outlast any renumbering."""


class Progress(Document[Achievements]):
    """The achievements kept in a data folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "progress.json", FORMAT, Achievements)

    def migrated(self, fields: Fields, version: int) -> Fields:
        """Format 1 had letters for each level, as in `"blocus 3": "LWW"`. Lower ones come first."""
        if not isinstance(earlier := fields.get("results"), dict):
            return fields
        results: Fields = {}
        for game, entry in ENGINE_GAMES.items():
            for level, rating in enumerate(entry.scale.levels, start=1):
                for letter in str(earlier.pop(f"{game} {level}", "")):
                    results.setdefault(game, []).append({"letter": letter, "rating": rating})
        return fields | {"results": earlier | results}  # What is left over is reported as bad.

    def results(self, game: str) -> tuple[Result, ...]:
        """Return a game's results, oldest first."""
        return self.value.results.get(game, ())

    def add_result(self, game: str, result: Result) -> None:
        """Count a game."""
        self.update(
            lambda v: replace(v, results={**v.results, game: (*v.results.get(game, ()), result)})
        )

    def add_solved(self, puzzle: Position) -> None:
        """Remember that a puzzle has been solved."""
        self.update(lambda value: replace(value, solved=value.solved | {puzzle.fen()}))
