"""Positions from self-play, each labelled with all its winning moves as the sweep passes it."""

import random
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.engine.pruning import BLOCUS
from game.engine.weights import shipped_weights
from game.rules import Cell, Move, Side
from game.rules.blocus import BlocusPosition
from game.rules.cell import STRIDE, cells_of
from tools.sweep.layers import Sweep
from tools.training.recipes import RECIPES
from tools.training.selfplay import Version, play_shard
from tools.training.shards import read_shard, write_shard

STEPS = [Cell(*way) for way in product((-1, 0, 1), repeat=2) if any(way)]
LABEL = np.dtype(
    [
        ("game", "<u4"),
        *((name, "<u8") for name in ("tiles", "mover", "foe")),  # Bitboards, as in the rules.
        ("wins", "<u8", len(STEPS)),  # After each step, the cells that win if condemned.
    ]
)
Labels = NDArray[np.void]

FILE = "labels.npy"
NODES = 400
"""The search behind each move of the games."""
HELD_OUT_EVERY = 20
"""One game in so many is for measuring only. Nothing may learn from it, the book included."""


def play_games(size: int, games: int, folder: Path) -> None:
    """Write the positions of some games, as yet with no winning moves. It can be resumed.

    They are played as for training, and kept in its shards. Placements are left out.
    """
    recipe = RECIPES["blocus"]._replace(variants=[str(size)], nodes=NODES)
    version = Version("blocus", shipped_weights("blocus"), BLOCUS)
    paths = [folder / f"games-{n}.npz" for n in range(-(-games // recipe.shard_games))]
    for number, path in enumerate(paths):
        if not path.exists():
            write_shard(path, play_shard(version, number, recipe)[1])
    turns = np.concatenate([read_shard(path) for path in paths])
    labels = np.zeros(len(turns), LABEL)
    labels["game"] = turns["last"].cumsum() - turns["last"]
    labels["mover"], labels["foe"], labels["tiles"] = turns["cells"][:, :, 0].T
    with (part := folder / "labels.part").open("wb") as file:
        np.save(file, labels[(labels["mover"] != 0) & (labels["game"] < games)])
    part.replace(folder / FILE)


def label(sweep: Sweep, layer: int) -> None:
    """Write down the winning moves that lead into a layer. Doing so twice does no harm."""
    labels = np.load(sweep.folder / FILE, mmap_mode="r+")
    above = sweep.layers_of(labels["tiles"]).astype(int) - layer
    for cells, rows in ((sweep.inner, above == 0), (sweep.outer, above == 1)):
        # In this order, positions that need the same part of the disk come together.
        order = np.flatnonzero(rows)[labels["tiles"][rows].argsort()]
        found = labels[order]
        for bit in (np.uint64(cell.bit) for cell in cells):
            legal = found["tiles"] & ~found["foe"] & bit != 0
            at = found[legal]
            winning = sweep.look_up(at["tiles"] ^ bit, at["foe"])
            for index, step in enumerate(STEPS):
                shift = STRIDE * step.letter + step.digit
                to = at["mover"] << shift if shift > 0 else at["mover"] >> -shift
                found["wins"][legal, index] |= (winning & to != 0) * bit
        labels[order] = found
    labels.flush()


def is_held_out(labels: Labels) -> NDArray[np.bool_]:
    """Say which positions are from the games that are kept for measuring."""
    held: NDArray[np.bool_] = labels["game"] % HELD_OUT_EVERY == 0
    return held


def read_label(size: int, row: np.void) -> tuple[BlocusPosition, frozenset[Move]]:
    """Return a label's position and winning moves."""
    tiles, pawns = int(row["tiles"]), (int(row["mover"]), int(row["foe"]))
    side = Side((size * size - tiles.bit_count()) % 2)
    position = BlocusPosition(size, tiles, (pawns[side], pawns[side.other]), side)
    mover = next(cells_of(pawns[0]))
    wins = zip(STEPS, row["wins"].tolist(), strict=True)
    moves = (f"{mover.shifted(step)}/{cell}" for step, cells in wins for cell in cells_of(cells))
    return position, frozenset(moves)


def sample(
    size: int, labels: Labels, each: int
) -> Iterator[tuple[BlocusPosition, frozenset[Move]]]:
    """Yield up to `each` random positions for each number of open cells, fewest cells first.

    None is an image of another.
    """
    counts = np.bitwise_count(labels["tiles"])
    for count in np.unique(counts).tolist():
        rows, seen = np.flatnonzero(counts == count).tolist(), set[int]()
        random.Random(count).shuffle(rows)
        for position, winning in (read_label(size, labels[row]) for row in rows):
            if len(seen) == each:
                break
            if position.key() not in seen:
                seen.add(position.key())
                yield position, winning


def read_labels(sweep: Sweep) -> Labels:
    """Return the labels of a sweep. Until it has ended, they lack some winning moves."""
    if sweep.last_layer < len(sweep.outer) or not (sweep.folder / FILE).exists():
        raise FileNotFoundError(f"{sweep.folder} has no finished sweep with --games")
    labels: Labels = np.load(sweep.folder / FILE, mmap_mode="r")
    return labels
