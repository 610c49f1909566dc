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
from numpy.typing import NDArray

from game.rules import Cell
from game.rules.blocus import BlocusPosition, grow
from game.rules.cell import cells_of
from tools.sweep.kernel import INNER, Bitboards, Board, Kernel, Layer, Sets

FORMAT = 1
SIZES = range(4, 7)
BATCH, TASKS = 1 << 15, 64
"""So many sets wait in memory to be written, and are solved in so many tasks."""


class Sweep:
    """Every position of an empty board.

    Its folder keeps the layer that was solved last, and those that the positions with up to
    `kept` condemned cells are in.
    """

    def __init__(self, board: BlocusPosition, folder: Path, kept: int = 0) -> None:
        beside = (0, 1), (1, 0)
        inner = {turn[Cell(*at)] for turn in board.symmetries for at in beside}
        self.outer = [cell for cell in cells_of(board.tiles) if cell not in inner]
        self.inner = sorted(inner)
        self.folder = folder / f"size-{board.size}-format-{FORMAT}"
        self.folder.mkdir(parents=True, exist_ok=True)
        self._cells = cells = self.inner + self.outer
        self._images = [tuple(cells.index(turn[c]) for c in cells) for turn in board.symmetries]
        neighbours = (self._pack(cells_of(grow(c.bit) & board.tiles ^ c.bit)) for c in cells)
        described = Board(tuple(neighbours), tuple(self._images))
        for number, cell in enumerate(cells):
            described.numbers[cell.number] = number
        self._kernel = Kernel(described, self.folder)
        self._least, self._lowest_kept = self._least_sets(), len(self.outer) - kept
        self._layers: dict[int, Layer] = {}

    @property
    def last_layer(self) -> int:
        """The layer that was solved last, or 0 before any was."""
        return max((int(path.stem) for path in self.folder.glob("*.starts")), default=0)

    def fill(self, threads: int) -> Iterator[int]:
        """Go on from the layer in the folder, yielding the outer cells of each that can be read."""
        for size in range(self.last_layer, len(self.outer) + 1):
            if not self._files(size)[0].exists():
                self._solve(size, threads)
            if size <= self._lowest_kept:
                self._layers.pop(size - 1, None)
                for path in self._files(size - 1):
                    path.unlink(missing_ok=True)
            yield size

    def layers_of(self, tiles: Bitboards) -> NDArray[np.uint8]:
        """Return the layer that each set of open cells is in."""
        outer = np.uint64(sum(cell.bit for cell in self.outer))
        layers: NDArray[np.uint8] = np.bitwise_count(tiles & outer)
        return layers

    def losses(self, tiles: int, mover: Cell) -> int:
        """Return the bitboard of the opponent's cells where the mover loses."""
        return int(self.look_up(*np.array([[tiles], [mover.bit]], np.uint64))[0])

    def look_up(self, tiles: Bitboards, movers: Bitboards) -> Bitboards:
        """Return `losses` for many sets and movers. Their layers must be in the folder."""
        foes, layers = np.zeros_like(tiles), self.layers_of(tiles)
        for size in np.unique(layers).tolist():
            asked = (layers == size) & (tiles & movers != 0)
            foes[asked] = self._kernel.look_up(self._layer(size), tiles[asked], movers[asked])
        return foes

    def _layer(self, size: int) -> Layer:
        """Return a solved layer."""
        if size not in self._layers:
            starts, records = self._files(size)
            self._layers[size] = Layer.of(
                self._sets(size), np.fromfile(starts, np.int64), np.memmap(records, mode="r")
            )
        return self._layers[size]

    def _sets(self, size: int) -> Sets:
        """Return a layer's sets, in order."""
        sets: Sets = self._least[np.bitwise_count(self._least) == size]
        return sets

    def _solve(self, size: int, threads: int) -> None:
        """Write a layer. The file of starts appears last, so it marks a whole one."""
        sets, (starts, records) = self._sets(size), self._files(size)
        task = partial(self._kernel.solve, self._layer(size - 1) if size else Layer())
        lengths = [np.zeros(1, np.int64)]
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
        return self.folder / f"{size}.starts", self.folder / f"{size}.records"

    def _pack(self, cells: Iterable[Cell]) -> int:
        """Return some cells as a mask of the kernel's numbers."""
        return sum(1 << self._cells.index(cell) for cell in cells)
