"""The table of a whole board, a layer at a time.

The eight cells beside the corners are inner, and are numbered first; the rest are outer. A layer
holds the sets of outer cells of one size, and of each set's eight images only the least. A set's
record has a place for each inner cell, then for each of its own. For every two places it has a
vector of 256 bits: the subsets of the inner cells with which the mover loses.
"""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from game.rules import Cell
from game.rules.blocus import BlocusPosition, grow
from game.rules.cell import cells_of
from tools.sweep.kernel import INNER, Board, Kernel, Layer, Sets

FORMAT = 1
SIZES = range(4, 7)
BATCH, TASKS = 1 << 15, 64
"""So many sets wait in memory to be written, and are solved in so many tasks."""


class Sweep:
    """Every position of an empty board. Its folder keeps only the layer that was solved last."""

    def __init__(self, board: BlocusPosition, folder: Path) -> None:
        beside = (0, 1), (1, 0)
        inner = {turn[Cell(*at)] for turn in board.symmetries for at in beside}
        self.outer = [cell for cell in cells_of(board.tiles) if cell not in inner]
        self.inner = sorted(inner)
        self._cells = cells = self.inner + self.outer
        self._symmetries = list(board.symmetries)
        self._images = [tuple(cells.index(turn[c]) for c in cells) for turn in self._symmetries]
        neighbours = (self._pack(cells_of(grow(c.bit) & board.tiles ^ c.bit)) for c in cells)
        self._folder = folder / f"size-{board.size}-format-{FORMAT}"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._kernel = Kernel(Board(tuple(neighbours), tuple(self._images)), self._folder)
        self._layer = Layer()

    def fill(self, threads: int) -> Iterator[int]:
        """Go on from the layer in the folder, yielding the outer cells of each that can be read."""
        least = self._least_sets()
        first = max((int(path.stem) for path in self._folder.glob("*.starts")), default=0)
        for size in range(first, len(self.outer) + 1):
            sets = least[np.bitwise_count(least) == size]
            starts, records = self._files(size)
            if not starts.exists():
                self._solve(sets, starts, records, threads)
            self._layer = Layer.of(
                sets, np.fromfile(starts, np.int64), np.memmap(records, mode="r")
            )
            for path in self._files(size - 1):
                path.unlink(missing_ok=True)
            yield size

    def losses(self, tiles: int, mover: Cell) -> int:
        """Return the bitboard of the opponent's cells where the mover loses, within the layer."""
        cells = list(cells_of(tiles))
        turn = min(self._symmetries, key=lambda turn: self._pack(turn[cell] for cell in cells))
        turned = [turn[cell] for cell in cells]
        places = self.inner + [cell for cell in self.outer if cell in turned]
        foes = self._kernel.look_up(self._layer, self._pack(turned), places.index(turn[mover]))
        return sum(cell.bit for cell in cells if foes >> places.index(turn[cell]) & 1)

    def _solve(self, sets: Sets, starts: Path, records: Path, threads: int) -> None:
        """Write a layer. The file of starts appears last, so it marks a whole one."""
        task, lengths = partial(self._kernel.solve, self._layer), [np.zeros(1, np.int64)]
        with ThreadPoolExecutor(threads) as pool, records.open("wb") as file:
            for at in range(0, len(sets), BATCH):
                for solved, length in pool.map(task, np.array_split(sets[at : at + BATCH], TASKS)):
                    file.write(solved)
                    lengths.append(length)
            file.flush()
            os.fsync(file.fileno())
        np.concatenate(lengths).cumsum().tofile(part := starts.with_suffix(".part"))
        part.replace(starts)

    def _least_sets(self) -> Sets:
        """Return in order the sets of outer cells that no symmetry makes less."""
        bits = 1 << (np.array(self._images, np.uint32)[:, INNER:] - INNER)

        def images(half: Sets) -> Sets:
            sets = np.zeros((len(half), 1), np.uint32)
            for bit in half.T:
                sets = np.hstack([sets, sets | bit[:, None]])
            return sets

        low, high = map(images, np.array_split(bits, 2, axis=1))
        rows = (low | upper[:, None] for upper in high.T)
        return np.concatenate([row[0, row[0] == row.min(0)] for row in rows])

    def _files(self, size: int) -> tuple[Path, Path]:
        """Return where a layer's starts and records are kept."""
        return self._folder / f"{size}.starts", self._folder / f"{size}.records"

    def _pack(self, cells: Iterable[Cell]) -> int:
        """Return some cells as a mask of the kernel's numbers."""
        return sum(1 << self._cells.index(cell) for cell in cells)
