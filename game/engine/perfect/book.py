"""The values of all 5×5 positions with 20 open cells or more, which `make book` generates.

The file is xz-compressed little-endian 32-bit words: the format's version, then one entry for
each set of condemned cells that is the least of its eight images. An entry is that set, then for
each cell of the mover the set of the opponent's cells where it loses.
"""

import lzma
import struct
from collections.abc import Iterator
from itertools import combinations, product

from game.engine.perfect.verdict import Losses
from game.resources import ASSETS
from game.rules import Cell
from game.rules.blocus import BlocusPosition

FORMAT = 1
SIZE = 5
FEWEST_CELLS = 20
PATH = ASSETS / "books" / "blocus-5.xz"

CELLS = [Cell(*cell) for cell in product(range(SIZE), repeat=2)]
BOARD = sum(cell.bit for cell in CELLS)

_BITS = [cell.bit for cell in CELLS]
_ENTRY = struct.Struct(f"<{1 + len(CELLS)}I")
_HEADER = struct.pack("<I", FORMAT)
_IMAGES = [
    [CELLS.index(symmetry[cell]) for cell in CELLS]
    for symmetry in BlocusPosition(SIZE, BOARD).symmetries
]


def _least_image(condemned: list[int]) -> tuple[int, list[int]]:
    """Return the key of a set of condemned cells, and the symmetry that leads to it."""
    return min((sum(1 << image[index] for index in condemned), image) for image in _IMAGES)


def encode(losses: Losses) -> bytes:
    """Return the book's file, from the solved table of the whole board."""
    return lzma.compress(_HEADER + b"".join(_entries(losses)))


def _entries(losses: Losses) -> Iterator[bytes]:
    """Yield the book's entries."""
    for count in range(len(CELLS) - FEWEST_CELLS + 1):
        for condemned in combinations(range(len(CELLS)), count):
            key = sum(1 << index for index in condemned)
            if key == _least_image(list(condemned))[0]:
                tiles = BOARD & ~sum(CELLS[index].bit for index in condemned)
                rows = (losses(tiles, mover) for mover in CELLS)
                masks = (sum(1 << i for i, bit in enumerate(_BITS) if row & bit) for row in rows)
                yield _ENTRY.pack(key, *masks)


class Book:
    """The shipped book."""

    def __init__(self) -> None:
        data = lzma.decompress(PATH.read_bytes())
        if not data.startswith(_HEADER):
            raise ValueError(f"{PATH} is not in book format {FORMAT}")
        self._data = data
        offsets = range(len(_HEADER), len(data), _ENTRY.size)
        self._offsets = {int.from_bytes(data[at : at + 4], "little"): at for at in offsets}

    def losses(self, tiles: int, mover: Cell) -> int:
        """Return the bitboard of the opponent's cells where the mover loses."""
        key, image = _least_image([index for index, bit in enumerate(_BITS) if not bit & tiles])
        mask = _ENTRY.unpack_from(self._data, self._offsets[key])[1 + image[CELLS.index(mover)]]
        return sum(bit for bit, index in zip(_BITS, image, strict=True) if mask >> index & 1)
