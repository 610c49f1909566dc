"""The shipped puzzles. Each holds its proved solution, so both back ends judge a try alike."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from game.resources import ASSETS
from game.rules import Move, Position, parse_position

Solution: TypeAlias = Mapping[Move, "tuple[Move, Solution] | None"]
"""Each fastest winning move, with the longest defence and what wins after it; None at the end."""

_HEADER = "position\tturns\tmoves\tsolution"


class Puzzle(NamedTuple):
    """A position where the side to move wins in so many turns, and no fewer."""

    position: Position
    turns: int
    solution: Solution


def puzzle_file(game: str) -> Path:
    """Return where a game's puzzles are."""
    return ASSETS / "puzzles" / f"{game}.tsv"


@cache
def puzzles_of(game: str) -> Sequence[Puzzle]:
    """Return a game's puzzles, from easy to hard."""
    rows = (line.split("\t") for line in puzzle_file(game).read_text("utf-8").splitlines()[1:])
    return [Puzzle(parse_position(fen), int(n), json.loads(tree)) for fen, n, _, tree in rows]


def write_puzzles(puzzles: Iterable[Puzzle]) -> str:
    """Return the text of a puzzle file."""
    rows = (
        (position.fen(), str(turns), " ".join(tree), json.dumps(tree, separators=(",", ":")))
        for position, turns, tree in puzzles
    )
    return "\n".join([_HEADER, *map("\t".join, rows)]) + "\n"
