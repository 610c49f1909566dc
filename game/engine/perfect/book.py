"""The opening books of 5×5 and 6×6: who wins with certain cells condemned, wherever the pawns are.

A file is xz-compressed, little-endian. After the format's version (32 bits) comes an entry for
each set of condemned cells that the book holds, the smaller sets first. An entry starts with that
set, in the numerically least of its eight symmetric forms. Then, for each cell of the mover, comes
the set of the opponent's cells where the mover loses. Each set is a bit mask of the board's cells,
padded to whole bytes.
"""

import io
import lzma
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from game.engine.perfect.verdict import Losses, Verdict, verdict_of
from game.resources import ASSETS
from game.rules import Cell
from game.rules.blocus import BlocusPosition
from game.rules.cell import STRIDE

FORMAT = 1


class Coverage(NamedTuple):
    """Which sets of condemned cells a book holds."""

    whole: int
    """The book holds every set of up to this many cells."""
    most: int
    """The book holds selected sets of up to this many cells."""


COVERAGE = {5: Coverage(5, 5), 6: Coverage(4, 10)}
"""Each book's coverage, by board size."""

_HEADER = FORMAT.to_bytes(4, "little")
_ENTRIES_PER_STEP = 256  # About a millisecond.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "pb": 0}]


class Book:
    """The opening book of one board size. Its file is decompressed only as far as needed."""

    def __init__(self, size: int) -> None:
        self.path = ASSETS / "books" / f"blocus-{size}.xz"
        self.coverage = COVERAGE[size]
        self.cells = [Cell(*divmod(index, size)) for index in range(size * size)]
        self.board = sum(cell.bit for cell in self.cells)
        self._size, self._width = size, (size * size + 7) // 8
        self._bits = [cell.bit for cell in self.cells]
        self.images = [
            [self.cells.index(symmetry[cell]) for cell in self.cells]
            for symmetry in BlocusPosition(size, self.board).symmetries
        ]
        """For each symmetry, the index of the cell that each cell maps to."""
        self._entries: dict[int, bytes] = {}
        self._next_size = 0
        """All the sets of fewer condemned cells than this have been read."""

    def verdict(self, position: BlocusPosition, in_time: Callable[[], bool]) -> Verdict | None:
        """Return the verdict on an unfinished position, if the book has it and finds it in time."""
        whole, most = self.coverage
        condemned = (self.board & ~position.tiles).bit_count()
        after = condemned + (not position.placing)
        if condemned > most:
            return None
        while self._next_size <= min(after + (after < whole), most):
            if not in_time():
                return None
            self._read_more()
        held = self._least_image(position.tiles)[0] in self._entries
        if position.placing and not held:
            return None
        verdict = verdict_of(position, self._losses, lambda: after < whole and in_time())
        if after <= whole or position.placing:
            return verdict
        if verdict.winning_moves:
            return verdict._replace(complete=False)
        mover = position.pawn(position.side)
        assert mover
        lost = self._losses(position.tiles, mover) & position.pawns[position.side.other]
        return verdict if lost else None

    def whole_sets(self) -> Iterator[int]:
        """Yield the open cells for every set within `Coverage.whole`, symmetric copies included."""
        for count in range(self.coverage.whole + 1):
            yield from (self.board - sum(bits) for bits in combinations(self._bits, count))

    def encode(self, sets: Iterable[int], losses: Losses) -> bytes:
        """Return the bytes of a book file that holds the given sets of open cells."""
        words = []
        keys = {self._least_image(tiles)[0] for tiles in sets}
        for key in sorted(keys, key=lambda key: (key.bit_count(), key)):
            tiles = sum(bit for index, bit in enumerate(self._bits) if not key >> index & 1)
            words += [key, *(self._pack(losses(tiles, mover)) for mover in self.cells)]
        data = b"".join(word.to_bytes(self._width, "little") for word in words)
        return lzma.compress(_HEADER + data, filters=_FILTERS)

    @cached_property
    def _file(self) -> lzma.LZMAFile:
        """The file, past its header. It is in memory, so it needs no closing."""
        file = lzma.LZMAFile(io.BytesIO(self.path.read_bytes()))  # noqa: SIM115
        if file.read(len(_HEADER)) != _HEADER:
            raise ValueError(f"{self.path} is not in book format {FORMAT}")
        return file

    def _read_more(self) -> None:
        """Read the next few entries."""
        length = self._width * (1 + len(self.cells))
        data = self._file.read(length * _ENTRIES_PER_STEP)
        for at in range(0, len(data), length):
            key = int.from_bytes(data[at : at + self._width], "little")
            self._entries[key] = data[at + self._width : at + length]
        self._next_size = key.bit_count() if data else self.coverage.most + 1

    def _losses(self, tiles: int, mover: Cell) -> int:
        """Return the opponent's cells where the mover loses, or 0 if the book lacks the set."""
        key, image = self._least_image(tiles)
        at = self._width * image[self._size * mover.letter + mover.digit]
        mask = int.from_bytes(self._entries.get(key, b"")[at : at + self._width], "little")
        return sum(bit for bit, index in zip(self._bits, image, strict=True) if mask >> index & 1)

    def _least_image(self, tiles: int) -> tuple[int, list[int]]:
        """Return the key of a set of open cells, and the symmetry that leads to it."""
        condemned = [index for index, bit in enumerate(self._bits) if not bit & tiles]
        return min((sum(1 << image[index] for index in condemned), image) for image in self.images)

    def _pack(self, cells: int) -> int:
        """Convert a bitboard to the file's layout, which has no gaps between columns."""
        size = self._size
        return sum((cells >> STRIDE * n) % (1 << size) << size * n for n in range(size))
