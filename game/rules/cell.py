"""Cells, and the bitboards that hold sets of them.

Both games name a cell by a letter and a digit, and number it `10 * letter + digit`.
No board uses the tenth digit, so a shifted bitboard never wraps onto a real cell.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from game.i18n import _

STRIDE = 10


class Cell(NamedTuple):
    """A cell's letter and digit, both counted from zero. It may lie off the board."""

    letter: int
    digit: int

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.letter)}{self.digit + 1}"

    @property
    def number(self) -> int:
        """The cell's place in a bitboard."""
        return STRIDE * self.letter + self.digit

    @property
    def bit(self) -> int:
        """The bitboard of this cell alone, empty when no board could hold it."""
        return 1 << self.number if self.letter >= 0 and 0 <= self.digit < STRIDE else 0

    def shifted(self, way: "Cell", times: int = 1) -> "Cell":
        """Return the cell `times` steps away. A way is a direction, given as a one-step offset."""
        return Cell(self.letter + times * way.letter, self.digit + times * way.digit)

    def way_to(self, other: "Cell") -> "Cell":
        """Return the offset from this cell to another."""
        return Cell(other.letter - self.letter, other.digit - self.digit)


_NUMBERED = [Cell(*divmod(number, STRIDE)) for number in range(9 * STRIDE)]
_NAME = re.compile(r"([a-z])([0-9]{1,2})")


def cells_in(text: str) -> tuple[Cell, ...]:
    """Return the cells that a text names, in order, whatever stands between them."""
    names = _NAME.findall(text.lower())
    return tuple(Cell(ord(letter) - ord("a"), int(digit) - 1) for letter, digit in names)


def cell_named(name: Cell | str, rows: Iterable[Iterable[Cell]]) -> Cell:
    """Return the cell of a board that has some name, or raise `ValueError`."""
    wanted = str(name).lower()
    for cell in chain.from_iterable(rows):
        if str(cell) == wanted:
            return cell
    raise ValueError(_("{cell} is not a cell of this board").format(cell=repr(str(name))))


def cells_of(bitboard: int) -> Iterator[Cell]:
    """Yield the cells of a bitboard, lowest first."""
    while bitboard:
        lowest = bitboard & -bitboard
        yield _NUMBERED[lowest.bit_length() - 1]
        bitboard ^= lowest
