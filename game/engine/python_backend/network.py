"""The evaluation's integer arithmetic: a weighted sum of terms, plus a small network."""

from collections.abc import Sequence
from functools import cache
from operator import mul

from game.engine.features import Features
from game.engine.search import MAX_EVALUATION
from game.engine.weights import Weights

FIRST_SHIFT, FIRST_CEILING = 2, 127
SECOND_CEILING = 8191
OUTPUT_SHIFT, POINT_SHIFT = 7, 6


class Network:
    """Scores features with one set of weights."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._second = list(zip(*weights.second, strict=True))
        self._byte_input = cache(self._sum_cells)
        self._term_input = cache(self._scale_term)

    def score(self, features: Features) -> int:
        """Return the evaluation for the side to move."""
        weights = self._weights
        cells = b"".join(plane.to_bytes(8, "little") for plane in features.planes)
        inputs = (
            weights.buckets[features.bucket],
            *(self._byte_input(8 * i, byte) for i, byte in enumerate(cells) if byte),
            *(self._term_input(i, value) for i, value in enumerate(features.terms) if value),
        )
        first = [_activate(total) for total in map(sum, zip(*inputs, strict=True))]
        second = [
            max(0, min(_dot(first, unit) + bias, SECOND_CEILING))
            for unit, bias in zip(self._second, weights.second_bias, strict=True)
        ]
        total = weights.bias + _dot(features.terms, weights.direct)
        total += _dot(second, weights.output) >> OUTPUT_SHIFT
        return max(-MAX_EVALUATION, min(MAX_EVALUATION, total >> POINT_SHIFT))

    def _sum_cells(self, first_cell: int, byte: int) -> list[int]:
        """Return what eight cells add to the first layer."""
        cells = (first_cell + bit for bit in range(8) if byte >> bit & 1)
        return list(map(sum, zip(*(self._weights.cells[cell] for cell in cells), strict=True)))

    def _scale_term(self, term: int, value: int) -> list[int]:
        """Return what one term adds to the first layer."""
        return [value * weight for weight in self._weights.terms[term]]


def _activate(total: int) -> int:
    """Return the output of a unit of the first layer, whose sum is kept in 16 signed bits."""
    return 0 if total & 0x8000 else min((total & 0x7FFF) >> FIRST_SHIFT, FIRST_CEILING)


def _dot(values: Sequence[int], weights: Sequence[int]) -> int:
    """Return a weighted sum."""
    total: int = sum(map(mul, values, weights))
    return total
