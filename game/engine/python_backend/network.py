"""The evaluation's integer arithmetic: a weighted sum of terms, plus a small network.

A row of weights is packed into one large integer, so that a single addition adds two rows.
"""

import struct
from collections.abc import Iterable, Sequence
from functools import cache
from operator import mul

from game.engine.features import Features, Layout
from game.engine.search import MAX_EVALUATION
from game.engine.weights import Weights

FIRST_SHIFT, FIRST_CEILING = 2, 127
SECOND_CEILING = 8191
CODE_SHIFT, OUTPUT_SHIFT, POINT_SHIFT = 8, 7, 6

_LANE = 32
"""The bits that each number of a packed row takes."""
_SHORT = "hxx"
"""Unpacks only the low 16 of them, which is all that the extension keeps of the first layer."""


class Network:
    """Scores features with one set of weights."""

    def __init__(self, weights: Weights, layout: Layout) -> None:
        self._weights, self._layout = weights, layout
        self._units = len(weights.buckets[0])
        self._groups = [*layout.patterns, *layout.blocks]
        self._first_rows = _pack(group.first_row for group in self._groups)
        self._buckets, self._terms, self._second = (
            [_pack(row) for row in rows]
            for rows in (weights.buckets, weights.terms, weights.second)
        )
        self._second_bias = _pack(weights.second_bias)
        self._byte_input, self._group_input = cache(self._sum_cells), cache(self._group_row)

    def score(self, features: Features) -> int:
        """Return the evaluation for the side to move."""
        weights, terms = self._weights, features.terms
        shared = len(terms) - self._layout.leads
        common = self._buckets[features.bucket] + _dot(terms[:shared], self._terms)
        lead = _dot(terms[shared:], self._terms[shared:])
        levels = [
            unit >> FIRST_SHIFT
            for view, sign in zip(features.views, (1, -1), strict=False)
            for unit in _unpack(common + sign * lead + self._view_input(view), self._units, _SHORT)
        ]
        first = [0 if x < 0 else FIRST_CEILING if x > FIRST_CEILING else x for x in levels]
        sums = _unpack(self._second_bias + _dot(first, self._second), len(weights.output))
        second = [max(0, min(total, SECOND_CEILING)) for total in sums]
        total = weights.bias[features.bucket] + _dot(terms, weights.direct)
        total += _dot(second, weights.output) >> OUTPUT_SHIFT
        return max(-MAX_EVALUATION, min(MAX_EVALUATION, total >> POINT_SHIFT))

    def _view_input(self, view: int) -> int:
        """Return what a view's cells and their patterns add to the first layer."""
        cells = view.to_bytes(len(self._weights.cells) // 8, "little")
        inputs, numbers = zip(*map(self._byte_input, range(len(cells)), cells), strict=True)
        rows = _unpack(sum(numbers, self._first_rows), len(self._groups))
        total: int = sum(inputs) + sum(map(self._group_input, range(len(rows)), rows))
        return total

    def _sum_cells(self, at: int, byte: int) -> tuple[int, int]:
        """Return what a byte of a view adds to the first layer, and to each group's row number."""
        bits = [8 * at + bit for bit in range(8) if byte >> bit & 1]
        return (
            sum(_pack(self._weights.cells[bit]) for bit in bits),
            _pack(sum(group.places.get(bit, 0) for bit in bits) for group in self._groups),
        )

    def _group_row(self, group: int, row: int) -> int:
        """Return what a group's pattern adds to the first layer."""
        weights, block = self._weights, group - len(self._layout.patterns)
        if block < 0:
            return _pack(weights.patterns[row]) << _LANE * (self._units - len(weights.patterns[0]))
        code = weights.codes[row]
        columns = zip(*weights.blocks[block * len(code) : (block + 1) * len(code)], strict=True)
        half = 1 << CODE_SHIFT - 1
        return _pack(_dot(code, column) + half >> CODE_SHIFT for column in columns)


def _pack(row: Iterable[int]) -> int:
    """Return some numbers as one."""
    return sum(number << _LANE * at for at, number in enumerate(row))


def _unpack(packed: int, count: int, kind: str = "i") -> Sequence[int]:
    """Return the numbers of a packed row."""
    signs = _signs(count)  # Adding these keeps a negative number from borrowing from the next.
    return struct.unpack("<" + kind * count, (packed + signs ^ signs).to_bytes(4 * count, "little"))


@cache
def _signs(count: int) -> int:
    """Return the top bit of each number of a row."""
    return _pack([1 << _LANE - 1] * count)


def _dot(values: Sequence[int], weights: Sequence[int]) -> int:
    """Return a weighted sum."""
    total: int = sum(map(mul, values, weights))
    return total
