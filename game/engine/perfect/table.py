"""Wraps the native solver's table for the rules' bitboards. Importing it needs the extension."""

from collections.abc import Iterator
from math import comb

from engine_ext.solver import Solver
from game.rules import Cell
from game.rules.blocus import grow
from game.rules.cell import cells_of

MAX_CELLS = 32
_NARROW = 16
"""Up to this many cells, a row of the table takes two bytes rather than four."""
_SUBSETS_PER_STEP = 4096  # Under a millisecond.


def table_bytes(cells: int) -> int:
    """Return the bytes needed to solve `cells` open cells, keeping two layers at a time."""
    layers = [size * comb(cells, size) for size in range(cells + 1)]
    return max(
        (2 if size <= _NARROW else 4) * (layers[size - 1] + layers[size])
        for size in range(1, cells + 1)
    )


class SolvedTable:
    """Solves every position on a subset of `tiles` that has at least `fewest` cells."""

    def __init__(self, tiles: int, fewest: int = 0) -> None:
        self._tiles = tiles
        self._bits = [cell.bit for cell in cells_of(tiles)]
        self._solver = Solver([self._pack(grow(bit) & ~bit) for bit in self._bits], fewest)

    def knows(self, tiles: int) -> bool:
        """Say whether the positions on these open cells are solved."""
        return not tiles & ~self._tiles and self._solver.filled == self._solver.subsets

    def fill(self) -> Iterator[float]:
        """Solve in short steps, yielding the share that is done."""
        while self._solver.filled < self._solver.subsets:
            self._solver.advance(_SUBSETS_PER_STEP)
            yield self._solver.filled / self._solver.subsets

    def losses(self, tiles: int, mover: Cell) -> int:
        """Return the bitboard of the opponent's cells where the mover loses."""
        mask = self._solver.losses(self._pack(tiles), self._bits.index(mover.bit))
        return sum(bit for index, bit in enumerate(self._bits) if mask >> index & 1)

    def _pack(self, cells: int) -> int:
        """Renumber a bitboard's cells as the solver does."""
        return sum(1 << index for index, bit in enumerate(self._bits) if cells & bit)
