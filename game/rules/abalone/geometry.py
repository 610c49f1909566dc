"""The hexagonal board. Letters are rows from the bottom, and digits are diagonals."""

from game.rules.cell import Cell
from game.rules.symmetry import Symmetries

RADIUS = 4
CENTRE = Cell(RADIUS, RADIUS)
LONGEST_LINE = 3

AXES = (Cell(0, 1), Cell(1, 0), Cell(1, 1))
"""East, north-west and north-east: the directions, or ways, towards higher cell numbers."""
WAYS = (*AXES, *(Cell(-way.letter, -way.digit) for way in AXES))


def distance(one: Cell, other: Cell) -> int:
    """Return the number of steps between two cells."""
    rows, diagonals = one.way_to(other)
    return max(abs(rows), abs(diagonals), abs(rows - diagonals))


ROWS = [
    [cell for digit in range(9) if distance(cell := Cell(letter, digit), CENTRE) <= RADIUS]
    for letter in reversed(range(9))
]
CELLS = [cell for row in ROWS for cell in row]
BOARD = sum(cell.bit for cell in CELLS)
SYMMETRIES = Symmetries(
    "abalone", CELLS, lambda cell: Cell(cell.digit, cell.digit - cell.letter + RADIUS)
)


def way_along(start: Cell, end: Cell) -> Cell | None:
    """Return the way that leads straight from one cell to another, if there is one."""
    steps = distance(start, end)
    return next((way for way in WAYS if steps and start.shifted(way, steps) == end), None)


def shift(cells: int, offset: int) -> int:
    """Move a bitboard by a way's number. The caller masks the cells that leave the board."""
    return cells << offset if offset > 0 else cells >> -offset
