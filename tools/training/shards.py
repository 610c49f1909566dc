"""Self-play on disk. A shard holds whole games, a row for each ply, and appears all at once."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FORMAT = 1

TURN = np.dtype(
    [
        (
            "cells",
            "<u8",
            (3, 2),
        ),  # The mover's pieces, the opponent's, then the tiles: two words each.
        ("scores", "u1", 2),
        ("score", "<i2"),  # What the search found, for the mover.
        ("best", "<u2"),  # Its move, as the extension codes it.
        ("followed", "?"),  # Whether that move was played.
        ("last", "?"),  # Whether the game ends here.
    ]
)
Turns = NDArray[np.void]


def write_shard(path: Path, turns: Turns) -> None:
    """Save a shard, so that an interruption leaves either all of it or nothing."""
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, format=FORMAT, turns=turns)
    unfinished.replace(path)


def read_shard(path: Path) -> Turns:
    """Load a shard."""
    with np.load(path) as shard:
        if shard["format"] != FORMAT:
            raise ValueError(f"{path} is not in shard format {FORMAT}")
        turns: Turns = shard["turns"]
    return turns
