"""Compiles `kernel.c` for this processor, and calls it without the GIL."""

import ctypes
import subprocess
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

INNER, CELLS, SYMMETRIES = 8, 36, 8
LONGEST_RECORD = 42 * CELLS**2
"""In bytes: for each pair of cells, four new words and five numbers of two bytes."""

Sets = NDArray[np.uint32]
Offsets = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Bitboards = NDArray[np.uint64]


class Board(ctypes.Structure):
    """Each cell's neighbours as a mask, its number under each symmetry, and each bit's cell."""

    _fields_ = (
        ("neighbours", ctypes.c_uint64 * CELLS),
        ("images", ctypes.c_uint8 * CELLS * SYMMETRIES),
        ("numbers", ctypes.c_uint8 * 64),
    )


class Layer(ctypes.Structure):
    """The solved sets of one size."""

    _fields_ = (
        ("count", ctypes.c_int64),
        *((name, ctypes.c_void_p) for name in ("sets", "starts", "records")),
    )

    @classmethod
    def of(cls, sets: Sets, starts: Offsets, records: Bytes) -> Self:
        """Point at some arrays, and keep them alive."""
        layer = cls(len(sets), sets.ctypes.data, starts.ctypes.data, records.ctypes.data)
        layer.arrays = sets, starts, records
        return layer


class Kernel:
    """The compiled code, for one board. It is built in a folder."""

    def __init__(self, board: Board, folder: Path) -> None:
        source, built = Path(__file__).with_suffix(".c"), folder.resolve() / "kernel.so"
        flags = ["-O3", "-march=native", "-Wno-psabi", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, source, "-o", built], check=True)
        self._board, self._code = board, ctypes.CDLL(str(built))

    def solve(self, smaller: Layer, sets: Sets) -> tuple[bytes, Offsets]:
        """Return the records of some sets, and the length of each."""
        records = np.empty(len(sets) * LONGEST_RECORD, np.uint8)
        lengths = np.empty(len(sets), np.int64)
        known = map(ctypes.byref, (self._board, smaller))
        self._code.solve(*known, sets.ctypes, len(sets), records.ctypes, lengths.ctypes)
        return records[: lengths.sum()].tobytes(), lengths

    def look_up(self, layer: Layer, tiles: Bitboards, movers: Bitboards) -> Bitboards:
        """Return the opponent's cells where each mover loses. The arrays must be contiguous."""
        foes, known = np.empty_like(tiles), map(ctypes.byref, (self._board, layer))
        count = ctypes.c_int64(len(tiles))
        self._code.look_up(*known, count, tiles.ctypes, movers.ctypes, foes.ctypes)
        return foes
