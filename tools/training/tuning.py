"""Tunes the search's margins by SPSA: all are nudged at random, and follow the side that wins."""

import math
import random
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from game.engine.pruning import Pruning
from game.match.workers import Workers
from tools.training.selfplay import Version, play_pairs

MARGINS = (
    *("reduction", "doubt", "late_moves", "breadth", "breadth_growth", "despair"),
    *("futility", "futility_growth", "razor", "aspiration", "history", "killer", "counter"),
)
NUDGE = 0.35
"""Margins move on a logarithmic scale."""
RATE = 0.008
PAIRS_A_STEP = 4

Logarithms = dict[str, float]


def tune(version: Version, nodes: int, steps: int, workers: Workers) -> Pruning:
    """Return the mean of the margins over the second half of so many steps."""
    current = {name: math.log(max(1, getattr(version.pruning, name))) for name in MARGINS}
    chance, trail = random.Random("tuning"), []

    def trials() -> Iterator[tuple[Version, Logarithms, Logarithms, int]]:
        for _ in range(steps):
            yield version, dict(current), {n: chance.choice((-1, 1)) for n in MARGINS}, nodes

    for step, (signs, gain) in enumerate(workers.results(_compare, trials())):
        for name in MARGINS:
            current[name] += RATE * (1.3 - step / steps) * gain * signs[name]
        trail.append(dict(current))
    means = {name: fmean(at[name] for at in trail[steps // 2 :]) for name in MARGINS}
    return _with(version, means).pruning


def _compare(trial: tuple[Version, Logarithms, Logarithms, int]) -> tuple[Logarithms, float]:
    """Return a nudge, and by how many pairs it beat its opposite."""
    version, centre, signs, nodes = trial
    up, down = (
        _with(version, {name: centre[name] + way * NUDGE * signs[name] for name in MARGINS})
        for way in (1, -1)
    )
    shares = play_pairs(up, down, nodes, PAIRS_A_STEP, f"{centre} {signs}")
    return signs, sum(2 * share - 1 for share in shares)


def _with(version: Version, logarithms: Logarithms) -> Version:
    """Return a version with other margins."""
    margins: dict[str, Any] = {name: round(math.exp(value)) for name, value in logarithms.items()}
    return version._replace(pruning=version.pruning._replace(**margins))
