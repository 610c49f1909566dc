"""The rotations and reflections of a board, and a key that all images of a position share."""

import struct
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from hashlib import blake2b

from game.rules.cell import STRIDE, Cell, cells_of

Symmetry = Mapping[Cell, Cell]
"""Where one rotation or reflection takes each cell of a board."""

_ROW = 9
_ROW_MASK = (1 << _ROW) - 1


def mapped(bitboard: int, symmetry: Symmetry) -> int:
    """Return the image of a set of cells."""
    return sum(symmetry[cell].bit for cell in cells_of(bitboard))


class Symmetries:
    """All the symmetries of one board, the identity first."""

    def __init__(self, name: str, cells: Iterable[Cell], turn: Callable[[Cell], Cell]) -> None:
        """`turn` is the smallest rotation. Exchanging letter and digit must be a reflection."""
        self._name, self._cells, self._turn = name, tuple(cells), turn
        self._tables = cache(self._layer_tables)
        self._hashes = lru_cache(8)(self._layer_hashes)  # Most moves leave a layer as it was.

    def __iter__(self) -> Iterator[Symmetry]:
        return iter(self._all)

    def key(self, layers: Iterable[int], state: tuple[int, ...]) -> int:
        """Return a signed 64-bit hash of some bitboards, which no symmetry changes.

        It is the least of the images' Zobrist hashes, which are summed side by side in one long
        integer. Indexes on disk hold these keys, so changing them changes their format.
        """
        hashes = 0
        for layer, bitboard in enumerate(layers):
            hashes ^= self._hashes(layer, bitboard)
        least: int = min(self._lanes.unpack(hashes.to_bytes(self._lanes.size)))
        return least ^ _state_code(self._name, state)

    @cached_property
    def _all(self) -> tuple[Symmetry, ...]:
        """Each rotation, followed by its mirror image."""
        found: list[Symmetry] = []
        turned = {cell: cell for cell in self._cells}
        while turned not in found:
            found += turned, {cell: Cell(to.digit, to.letter) for cell, to in turned.items()}
            turned = {cell: self._turn(to) for cell, to in turned.items()}
        return tuple(found)

    @cached_property
    def _lanes(self) -> struct.Struct:
        """The layout of an integer that packs one hash for each symmetry."""
        return struct.Struct(f">{len(self._all)}q")

    def _layer_hashes(self, layer: int, bitboard: int) -> int:
        """Return the hashes of a bitboard's images."""
        hashes = 0
        for table in self._tables(layer):
            if row := bitboard & _ROW_MASK:
                hashes ^= table[row]
            bitboard >>= STRIDE
        return hashes

    def _layer_tables(self, layer: int) -> list[list[int]]:
        """Return, for each row of a bitboard, the hashes of every set of its cells."""
        codes = {cell: _code(self._name, layer, str(cell)) for cell in self._cells}
        tables = []
        for letter in range(max(self._cells).letter + 1):
            table = [0]
            for cell in (Cell(letter, digit) for digit in range(_ROW)):
                lanes = (codes[symmetry[cell]] for symmetry in self._all if cell in codes)
                hashes = int.from_bytes(b"".join(lanes))
                table += [others ^ hashes for others in table]
            tables.append(table)
        return tables


def _code(*parts: object) -> bytes:
    """Return eight bytes that look random, and are the same on every machine."""
    return blake2b(" ".join(map(str, parts)).encode(), digest_size=8).digest()


@lru_cache(maxsize=1024)
def _state_code(name: str, state: tuple[int, ...]) -> int:
    """Return the hash of what a position holds besides its cells."""
    return int.from_bytes(_code(name, "state", *map(int, state)), signed=True)
