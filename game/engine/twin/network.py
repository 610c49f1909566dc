"""The evaluation's integer arithmetic: a weighted sum of terms, plus a small network."""

from functools import cache
from operator import mul

from game.engine.features import Features
from game.engine.search import MAX_EVALUATION
from game.engine.weights import Weights

ONE = 256
CEILING = 4 * ONE


class Network:
    """Scores features with one set of weights."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._row_input = cache(self._sum_cells)
        self._term_input = cache(self._scale_term)

    def score(self, features: Features) -> int:
        """Return the evaluation for the side to move."""
        weights = self._weights
        width = len(weights.cells) // len(features.rows)
        inputs = (
            weights.buckets[features.bucket],
            *(self._row_input(i * width, row) for i, row in enumerate(features.rows) if row),
            *(self._term_input(i, value) for i, value in enumerate(features.terms) if value),
        )
        first = [_clip(total) for total in map(sum, zip(*inputs, strict=True))]
        second = [
            _clip(_dot(first, unit) // ONE + bias)
            for unit, bias in zip(weights.second, weights.second_bias, strict=True)
        ]
        total = weights.bias + _dot(features.terms, weights.direct) + _dot(second, weights.output)
        return max(-MAX_EVALUATION, min(MAX_EVALUATION, total // ONE))

    def _sum_cells(self, first_cell: int, row: int) -> list[int]:
        """Return what the cells of one row add to the first layer."""
        cells = (first_cell + bit for bit in range(row.bit_length()) if row >> bit & 1)
        return list(map(sum, zip(*(self._weights.cells[cell] for cell in cells), strict=True)))

    def _scale_term(self, term: int, value: int) -> list[int]:
        """Return what one term adds to the first layer."""
        return [value * weight for weight in self._weights.terms[term]]


def _clip(value: int) -> int:
    """Return a unit's output."""
    return 0 if value < 0 else CEILING if value > CEILING else value


def _dot(values: list[int], weights: list[int]) -> int:
    """Return a weighted sum."""
    total: int = sum(map(mul, values, weights))
    return total
