"""Turns self-play games into training samples: the network's inputs and targets."""

import numpy as np
from numpy.typing import NDArray

from engine_ext.rules import Game
from engine_ext.selfplay import describe
from game.engine.search import DECISIVE, SCORE_PER_LOGIT
from tools.training.shards import Turns

SAMPLE = np.dtype(
    [
        *(("planes", "u1", 16), ("terms", "i1", 18), ("bucket", "<i2"), ("padding", "<i4")),
        *(("open", "u1", 8), ("made", "u1", 2), ("score", "<i2"), ("target", "<f4")),
    ],
    align=True,
)
"""The extension's `Sample`."""
Samples = NDArray[np.void]
DECIDED_EVERY = 3
"""Of the positions whose end the search saw, one in so many is kept."""


def targets(turns: Turns, td_lambda: float) -> list[float]:
    """Blend each search's chances with those that follow, as far as the next random move (TD-λ)."""
    chances = (0.5 + 0.5 * np.tanh(turns["score"] / (2 * SCORE_PER_LOGIT))).tolist()
    shares = (td_lambda * (turns["followed"] & ~turns["last"])).tolist()
    for ply in reversed(range(len(turns) - 1)):
        chances[ply] += shares[ply] * (1 - chances[ply + 1] - chances[ply])
    return list(chances)


def samples_of(rules: Game, turns: Turns, td_lambda: float) -> Samples:
    """Return samples of the positions that the network can judge, but few of the decided ones."""
    samples = np.frombuffer(describe(rules, turns.tobytes()), SAMPLE)
    samples["target"] = targets(turns, td_lambda)
    decided = (np.abs(turns["score"]) > DECISIVE) & (np.arange(len(turns)) % DECIDED_EVERY > 0)
    kept: Samples = samples[(samples["bucket"] >= 0) & ~decided]
    return kept
