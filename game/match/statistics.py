"""A match's score, its Elo difference and its sequential test.

The two games of an opening are not independent, so the unit of every estimate is the pair.
"""

import math
from collections.abc import Sequence
from statistics import fmean, pvariance
from typing import NamedTuple

Z_95 = 1.96
ERROR_RATE = 0.05
"""The sequential test's probability of either wrong conclusion."""


def elo(score: float) -> float:
    """Return the Elo difference that a share of the points implies."""
    if not 0 < score < 1:
        return math.inf if score >= 1 else -math.inf
    return 400 * math.log10(score / (1 - score))


def _variance(pairs: Sequence[float]) -> float:
    """Return the variance of a pair's score. A won and a lost pair are added to keep it above 0."""
    return pvariance([*pairs, 0.0, 1.0])


def margin(pairs: Sequence[float]) -> float:
    """Return half the width of the score's 95% interval, from each pair's share of the points."""
    return Z_95 * math.sqrt(_variance(pairs) / len(pairs))


def interval(pairs: Sequence[float]) -> tuple[float, float]:
    """Return the 95% interval of the score."""
    return max(0.0, fmean(pairs) - margin(pairs)), min(1.0, fmean(pairs) + margin(pairs))


class Sprt(NamedTuple):
    """Tests whether the Elo difference is `elo1` rather than `elo0`."""

    elo0: float
    elo1: float

    @property
    def bound(self) -> float:
        """How far from zero the log-likelihood ratio must get."""
        return math.log((1 - ERROR_RATE) / ERROR_RATE)

    def log_likelihood_ratio(self, pairs: Sequence[float]) -> float:
        """Return the evidence for `elo1`, by the normal approximation."""
        low, high = (1 / (1 + 10 ** (-difference / 400)) for difference in self)
        return len(pairs) * (high - low) * (2 * fmean(pairs) - low - high) / (2 * _variance(pairs))

    def conclusion(self, pairs: Sequence[float]) -> str | None:
        """Return `H1` or `H0` once the evidence is enough."""
        ratio = self.log_likelihood_ratio(pairs)
        return None if abs(ratio) < self.bound else "H1" if ratio > 0 else "H0"
