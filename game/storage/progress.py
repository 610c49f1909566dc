"""What the player has achieved: results against each level, and puzzles solved."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from game.engine.levels import FULL_STRENGTH
from game.rules import Position
from game.storage.document import Document, Fields

FORMAT = 1
WIN, DRAW, LOSS = "WDL"
RECENT_GAMES = 5
WINS_TO_MOVE_UP = 3


class Achievements(NamedTuple):
    """The content of `progress.json`."""

    results: Mapping[str, str]
    """For a game and a level, as in `blocus 3`, a letter for each result, oldest first."""
    solved: frozenset[str]
    """Puzzles by their positions, which outlast any renumbering."""


def _parse(fields: Fields) -> Achievements:
    """Read the file's fields."""
    results, solved = fields.get("results", {}), fields.get("solved", [])
    if not all(re.fullmatch("[WDL]*", letters) for letters in results.values()):
        raise ValueError(results)
    if not isinstance(solved, list) or not all(isinstance(fen, str) for fen in solved):
        raise ValueError(solved)
    return Achievements(results, frozenset(solved))


def _spell(value: Achievements) -> Fields:
    """Return the file's fields."""
    return {"results": value.results, "solved": sorted(value.solved)}


class Progress(Document[Achievements]):
    """The achievements kept in a data folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "progress.json", FORMAT, _parse, _spell)

    def results(self, game: str, level: int) -> str:
        """Return the results against a level, oldest first."""
        return self.value.results.get(f"{game} {level}", "")

    def add_result(self, game: str, level: int, result: str) -> None:
        """Count a game against a level."""
        key = f"{game} {level}"
        self.update(
            lambda v: v._replace(results={**v.results, key: v.results.get(key, "") + result})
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
        self.update(lambda value: value._replace(solved=value.solved | {puzzle.fen()}))
