"""The shipped puzzles. Each holds its proved solution, so both back ends judge a try alike."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from typing import TypeAlias

from game.career.puzzles.themes import Theme
from game.resources import ASSETS
from game.rules import Move, Position, parse_position
from game.rules.abalone.position import EJECTIONS_TO_WIN, AbalonePosition

Solution: TypeAlias = Mapping[Move, "tuple[Move, Solution] | None"]
"""Each right move, with the longest defence and what is right after it; None at the end."""

_COLUMNS = ("position", "turns", "moves", "solution", "stake", "rating", "themes", "retired")


class Objective(StrEnum):
    """What the solver must achieve. `docs/puzzles.md` says exactly what each one claims."""

    GAME = "game"
    GAIN = "gain"
    SAVE = "save"

    def as_game(self, position: Position) -> Position:
        """Return a position in which reaching the objective wins, for any search to prove."""
        if self is Objective.GAME:
            return position
        assert isinstance(position, AbalonePosition)
        return replace(position, score=(EJECTIONS_TO_WIN - 1, EJECTIONS_TO_WIN - 1))


@dataclass(frozen=True)
class Puzzle:
    """A position where few moves are right."""

    fen: str
    """It identifies the puzzle in the player's files, whatever the order of the puzzles."""
    turns: int
    """The turns needed to reach the objective. For `SAVE`, those in which a wrong move loses."""
    solution: Solution
    objective: Objective = Objective.GAME
    rating: int = 0
    themes: tuple[Theme, ...] = ()
    retired: tuple[str, ...] = ()
    """The FENs of near-duplicates that this puzzle has replaced."""

    @cached_property
    def position(self) -> Position:
        """The position. It is read on demand, as choosing a puzzle needs none."""
        return parse_position(self.fen)

    def main_line(self) -> Iterator[tuple[Position, Move]]:
        """Yield the plies of the first solution, each with the position that it is played in."""
        position, solution = self.position, self.solution
        while True:
            move, rest = next(iter(solution.items()))
            yield position, move
            if not rest:
                return
            yield (position := position.play(move)), rest[0]
            position, solution = position.play(rest[0]), rest[1]

    def solves(self, solved: Set[str]) -> int:
        """Count this puzzle and those that it replaced among some solved positions."""
        return sum(fen in solved for fen in (self.fen, *self.retired))


def puzzle_file(game: str) -> Path:
    """Return where a game's puzzles are."""
    return ASSETS / "puzzles" / f"{game}.tsv"


@cache
def puzzles_of(game: str) -> Sequence[Puzzle]:
    """Return a game's puzzles, in the order in which they were added."""
    return read_puzzles(puzzle_file(game).read_text("utf-8"))


def read_puzzles(text: str) -> list[Puzzle]:
    """Read the text of a puzzle file."""
    rows = (line.split("\t") for line in text.splitlines()[1:])
    return [
        Puzzle(
            fen,
            int(turns),
            json.loads(tree),
            Objective(objective),
            int(rating),
            tuple(map(Theme, themes.split())),
            tuple(json.loads(retired)),
        )
        for fen, turns, _, tree, objective, rating, themes, retired in rows
    ]


def write_puzzles(puzzles: Iterable[Puzzle]) -> str:
    """Return the text of a puzzle file."""
    compact = json.JSONEncoder(separators=(",", ":")).encode
    rows = (
        (
            *(p.fen, str(p.turns), " ".join(p.solution), compact(p.solution)),
            *(p.objective, str(p.rating), " ".join(p.themes), compact(p.retired)),
        )
        for p in puzzles
    )
    return "".join("\t".join(row) + "\n" for row in (_COLUMNS, *rows))
