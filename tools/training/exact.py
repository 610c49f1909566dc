"""Training samples whose targets are true: from a sweep's labels, and from cramped boards."""

from collections import deque
from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from engine_ext.rules import Game
from engine_ext.selfplay import describe
from game.engine.features.blocus import state
from game.engine.perfect.table import SolvedTable
from game.engine.search import SCORE_PER_LOGIT
from game.rules import Cell
from game.rules.blocus import BlocusPosition, grow
from game.rules.cell import STRIDE
from tools.sweep.labels import STEPS, Labels, is_held_out
from tools.training import recipes
from tools.training.samples import SAMPLE, Samples
from tools.training.shards import TURN

FOLLOWERS = 24
"""Each labelled position also gives the positions after so many random moves."""
CRAMPED_CELLS = 22
"""A cramped board has so many cells of one of the rectangles, or up to `MOST_GONE` fewer."""
RECTANGLES = ((5, 5), (5, 5), (4, 6), (5, 6))
MOST_GONE = 12
CRAMPED_BOARDS = 40
CRAMPED_PARTS = 2
"""The cramped boards give so many sets of open cells for each label."""
LEAST_KEPT = 0.06
"""The share that is kept of the positions about which the network has no doubt."""

Bitboards = NDArray[np.uint64]

_OFFSETS = np.array([STRIDE * step.letter + step.digit for step in STEPS])
_FEATURES = SAMPLE.fields["padding"][1] if SAMPLE.fields else 0
"""How many of a sample's bytes the network sees."""


def exact_samples(rules: Game, labels: Labels, unseen: Iterable[BlocusPosition]) -> Samples:
    """Return samples whose targets are true, and which teach the policy nothing.

    They leave out the held-out games, and whatever looks to the network like one of `unseen`.
    """
    labels, chance = labels[~is_held_out(labels)], np.random.default_rng(0)
    labels = labels[np.unique(labels[["tiles", "mover", "foe"]], return_index=True)[1]]
    won, count = labels["wins"].max(1) > 0, CRAMPED_PARTS * len(labels) // CRAMPED_BOARDS
    parts = chain(
        [_samples(rules, labels["mover"], labels["foe"], labels["tiles"], won)],
        (_followers(rules, labels, turn % 2 == 1, chance) for turn in range(FOLLOWERS)),
        (_cramped(rules, count, chance) for _ in range(CRAMPED_BOARDS)),
    )
    samples = np.concatenate([_doubtful(part, chance) for part in parts], dtype=SAMPLE)
    images = [state(each.image(turn))[:3] for each in unseen for turn in each.symmetries]
    shunned = np.isin(_hashes(samples), _hashes(_described(rules, images)))
    kept: Samples = samples[~shunned]
    return kept


def _doubtful(samples: Samples, chance: np.random.Generator) -> Samples:
    """Drop most samples that the network is sure of. The target plays no part, so adds no bias."""
    doubt = np.cosh(samples["score"] / (3 * SCORE_PER_LOGIT)) ** -2
    kept: Samples = samples[chance.random(len(samples)) < LEAST_KEPT + doubt]
    return kept


def _followers(rules: Game, labels: Labels, sound: bool, chance: np.random.Generator) -> Samples:
    """Step at random and condemn one of the opponent's exits, as most moves of a search do.

    A `sound` step is one that wins with some condemnation, where there is such a step.
    """
    free = labels["tiles"] & ~labels["foe"]
    winning = np.bitwise_or.reduce(_neighbours(labels["mover"]) * (labels["wins"] != 0), 1)
    way, steps = _random_neighbours(
        labels["mover"], np.where(sound & (winning != 0), winning, free), chance
    )
    _way, condemned = _random_neighbours(labels["foe"], free & ~steps, chance)
    loses = labels["wins"][np.arange(len(labels)), way] & condemned == 0
    tiles = labels["tiles"] ^ condemned
    goes_on = (condemned != 0) & (_neighbours(labels["foe"]) & (tiles & ~steps)[:, None]).any(1)
    return _samples(rules, *(column[goes_on] for column in (labels["foe"], steps, tiles, loses)))


def _cramped(rules: Game, count: int, chance: np.random.Generator) -> Samples:
    """Solve a random board, and return up to four positions on each of so many parts of it."""
    letters, digits = RECTANGLES[chance.integers(len(RECTANGLES))]
    numbers = chance.permutation(letters * digits)[:CRAMPED_CELLS].tolist()
    cells = [Cell(*divmod(number, digits)) for number in numbers]
    table = SolvedTable(sum(cell.bit for cell in cells))
    deque(table.fill(), 0)
    rows = []
    for size in CRAMPED_CELLS - chance.integers(MOST_GONE + 1, size=count):
        mover, *others = (cells[at] for at in chance.permutation(CRAMPED_CELLS)[:size].tolist())
        tiles = mover.bit + sum(cell.bit for cell in others)
        losses = table.losses(tiles, mover)
        for foe in (cell.bit for cell in others[:4]):
            if grow(mover.bit) & tiles & ~mover.bit & ~foe:
                rows.append((mover.bit, foe, tiles, not losses & foe))
    movers, foes, boards, won = np.array(rows, np.uint64).reshape(-1, 4).T
    return _samples(rules, movers, foes, boards, won != 0)


def _neighbours(pawns: Bitboards) -> Bitboards:
    """Return a row for each pawn, with the cell that each of `STEPS` leads to."""
    shifts, column = np.abs(_OFFSETS).astype(np.uint64), pawns[:, None]
    cells: Bitboards = np.where(_OFFSETS > 0, column << shifts, column >> shifts)
    return cells


def _random_neighbours(
    pawns: Bitboards, among: Bitboards, chance: np.random.Generator
) -> tuple[NDArray[np.intp], Bitboards]:
    """Return the index of a random step from each pawn and its cell, which is 0 if it has none."""
    cells = _neighbours(pawns) & among[:, None]
    ways = np.where(cells != 0, chance.random(cells.shape, np.float32), -1).argmax(1)
    return ways, cells[np.arange(len(cells)), ways]


def _samples(
    rules: Game, movers: Bitboards, foes: Bitboards, tiles: Bitboards, won: NDArray[np.bool_]
) -> Samples:
    """Describe some positions, each with the policy left one choice of step and one of cell."""
    turns = np.zeros(len(movers), TURN)
    turns["cells"][:, :, 0] = np.stack([movers, foes, tiles], axis=1)
    samples = np.frombuffer(describe(rules, turns.tobytes()), SAMPLE)
    samples["target"], samples["made"] = won, (0, recipes.STEPS)
    samples["open"] = list((1 | 1 << recipes.STEPS).to_bytes(8, "little"))
    return samples


def _described(rules: Game, states: Iterable[tuple[int, ...]]) -> Samples:
    """Describe positions of any size, given as their three bitboards."""
    rows = (b"".join(cells.to_bytes(16, "little") for cells in each) for each in states)
    described = describe(rules, b"".join(row.ljust(TURN.itemsize, b"\0") for row in rows))
    return np.frombuffer(described, SAMPLE)


def _hashes(samples: Samples) -> Bitboards:
    """Return a hash of each sample's features."""
    words = samples.view(np.uint32).reshape(len(samples), SAMPLE.itemsize // 4)[:, : _FEATURES // 4]
    total = np.zeros(len(samples), np.uint64)
    for column in words.T:
        total = (total ^ total >> np.uint64(29) ^ column) * np.uint64(0x9E3779B97F4A7C15)
    return total
