"""Decides when a report's games are enough to tell something, with 95% confidence."""

import math
from collections.abc import Sequence
from typing import Literal

Trend = Literal["rarer", "steady", "commoner"]

WIDEST_INTERVAL = 0.4
"""A score is too uncertain unless it is known to within 20 points either way."""
LEAST_GAMES = 20
LEAST_TIMES = 10
"""With fewer games or occurrences than these, a trend's normal approximation does not hold."""
LATELY = 50
_Z = 1.96


def score_interval(points: float, games: int) -> tuple[float, float]:
    """Return the Wilson interval of a share of the points. Draws only make it cautious."""
    if not games:
        return 0, 1
    centre = points + _Z**2 / 2
    margin = _Z * math.sqrt(points * (games - points) / games + _Z**2 / 4)
    return max(0, (centre - margin) / (games + _Z**2)), min(1, (centre + margin) / (games + _Z**2))


def trend(times: Sequence[int], moves: Sequence[int]) -> Trend | None:
    """Compare a mistake's rate per move in the latest games and in the rest, or return None.

    Each sequence has a number for each game, the latest first. The latest are half of the games,
    and at most `LATELY`. This is a permutation test of whole games, since one bad game repeats a
    mistake many times.
    """
    count, recent = len(times), min(LATELY, len(times) // 2)
    if count < LEAST_GAMES or sum(times) < LEAST_TIMES:
        return None
    all_times, all_moves = sum(times), sum(moves)
    excess = [t * all_moves - m * all_times for t, m in zip(times, moves, strict=True)]
    variance = recent * (count - recent) / (count * (count - 1)) * sum(e * e for e in excess)
    if abs(lately := sum(excess[:recent])) <= _Z * math.sqrt(variance):
        return "steady"
    return "commoner" if lately > 0 else "rarer"
