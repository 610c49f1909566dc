"""What the player has achieved: results against each level, and puzzles solved."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.engine.levels import FULL_STRENGTH
from game.rules import Position
from game.storage.document import Document

FORMAT = 1
WIN, DRAW, LOSS = "WDL"
RECENT_GAMES = 5
WINS_TO_MOVE_UP = 3


@dataclass(frozen=True)
class Achievements:
    """The content of `progress.json`."""

    results: Mapping[str, Annotated[str, Meta(pattern=r"^[WDL]*\Z")]] = field(default_factory=dict)
    """For a game and a level, as in `blocus 3`, a letter for each result, oldest first."""
    solved: frozenset[str] = frozenset()
    """Puzzles by their positions, which outlast any renumbering."""


class Progress(Document[Achievements]):
    """The achievements kept in a data folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "progress.json", FORMAT, Achievements)

    def results(self, game: str, level: int) -> str:
        """Return the results against a level, oldest first."""
        return self.value.results.get(f"{game} {level}", "")

    def add_result(self, game: str, level: int, result: str) -> None:
        """Count a game against a level."""
        key = f"{game} {level}"
        self.update(
            lambda v: replace(v, results={**v.results, key: v.results.get(key, "") + result})
        )

    def next_level(self, game: str, level: int) -> int | None:
        """Return the level to move up to, after a win that is the third in five games."""
        recent = self.results(game, level)[-RECENT_GAMES:]
        due = recent.endswith(WIN) and recent.count(WIN) >= WINS_TO_MOVE_UP
        return level + 1 if due and level < FULL_STRENGTH else None

    def has_solved(self, puzzle: Position) -> bool:
        """Say whether a puzzle has been solved."""
        return puzzle.fen() in self.value.solved

    def add_solved(self, puzzle: Position) -> None:
        """Remember that a puzzle has been solved."""
        self.update(lambda value: replace(value, solved=value.solved | {puzzle.fen()}))
