"""The evaluation's weights, which `tools/training/` writes and both back ends read."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Self

from game.resources import ASSETS, read_asset

FORMAT = 3

Matrix = list[list[int]]


@dataclass(frozen=True)
class Weights:
    """Fixed-point integers. `game.engine.python_backend.network` shows how they are used."""

    direct: list[int]
    """What each term adds to the score by itself, in 64ths of a point."""
    bias: list[int]
    """The same for each bucket."""
    buckets: Matrix
    terms: Matrix
    """What each bucket and term adds to each unit of the first layer."""
    cells: Matrix
    """What each cell adds to the first of those units."""
    patterns: Matrix
    """What each pattern of `Layout.patterns` adds to the last of them."""
    codes: Matrix
    """A few numbers that stand for each pattern of `Layout.blocks`, in 256ths."""
    blocks: Matrix
    """What each of those numbers adds to each unit, block after block."""
    second: Matrix
    """What each unit of the first layer adds to each of the second, view after view."""
    second_bias: list[int]
    output: list[int]
    """What each unit of the second layer adds to the score, in whole points."""
    policy: Matrix
    """What each unit of the first layer adds to each choice of step or condemnation."""
    policy_bias: list[int]

    @classmethod
    def read(cls, path: Path) -> Self:
        """Load a weights file."""
        return cls(**read_asset(path, FORMAT))

    def write(self, path: Path) -> None:
        """Save a weights file, one field a line."""
        fields = {"format": FORMAT, **asdict(self)}
        lines = (f'"{name}":{json.dumps(v, separators=(",", ":"))}' for name, v in fields.items())
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def weights_path(game: str) -> Path:
    """Return where a game's weights are shipped."""
    return ASSETS / "weights" / f"{game}.json"


@cache
def shipped_weights(game: str) -> Weights:
    """Return the weights that a game plays with."""
    return Weights.read(weights_path(game))
