"""Turns a sweep's exact labels into training samples."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from engine_ext.rules import Game
from engine_ext.selfplay import describe
from game.engine.features.blocus import state
from game.rules.blocus import BlocusPosition
from game.rules.cell import STRIDE
from tools.sweep.labels import STEPS, Labels, is_held_out
from tools.training import recipes
from tools.training.samples import SAMPLE, Samples
from tools.training.shards import TURN

FOLLOWERS = 4
"""Each labelled position also gives the positions after so many random moves."""

Bitboards = NDArray[np.uint64]

_OFFSETS = np.array([STRIDE * step.letter + step.digit for step in STEPS])
_FEATURES = SAMPLE.fields["padding"][1] if SAMPLE.fields else 0
"""How many of a sample's bytes the network sees."""


def exact_samples(rules: Game, labels: Labels, unseen: Iterable[BlocusPosition]) -> Samples:
    """Return samples whose targets are true, and which teach the policy nothing.

    They leave out the held-out games, and whatever looks to the network like one of `unseen`.
    """
    labels, chance = labels[~is_held_out(labels)], np.random.default_rng(0)
    parts = [
        _samples(rules, labels["mover"], labels["foe"], labels["tiles"], labels["wins"].max(1) > 0)
    ]
    parts += [_followers(rules, labels, chance) for _ in range(FOLLOWERS)]
    samples = np.concatenate(parts, dtype=SAMPLE)
    images = [state(each.image(turn))[:3] for each in unseen for turn in each.symmetries]
    shunned = np.isin(_hashes(samples), _hashes(_described(rules, images)))
    kept: Samples = samples[~shunned]
    return kept


def _followers(rules: Game, labels: Labels, chance: np.random.Generator) -> Samples:
    """Step at random and condemn one of the opponent's exits, as most moves of a search do."""
    free = labels["tiles"] & ~labels["foe"]
    way, steps = _random_neighbours(labels["mover"], free, chance)
    _way, condemned = _random_neighbours(labels["foe"], free & ~steps, chance)
    loses = labels["wins"][np.arange(len(labels)), way] & condemned == 0
    tiles = labels["tiles"] ^ condemned
    goes_on = (condemned != 0) & (_neighbours(labels["foe"]) & (tiles & ~steps)[:, None]).any(1)
    return _samples(rules, *(column[goes_on] for column in (labels["foe"], steps, tiles, loses)))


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
