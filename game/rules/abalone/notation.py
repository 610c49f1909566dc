"""The three notations. Nacre and PlayStrategy write a move as its two furthest cells."""

from functools import lru_cache

from game.rules.abalone.geometry import BOARD, LONGEST_LINE, WAYS, distance, way_along
from game.rules.abalone.moves import Shape, line_between, movers, shape_of_cells
from game.rules.cell import Cell
from game.rules.errors import IllegalMoveError, Refusal
from game.rules.position import Move

ABA_PRO, NACRE, PLAYSTRATEGY = NOTATIONS = ("aba-pro", "nacre", "playstrategy")
PLAYSTRATEGY_SWAPPED = "playstrategy-swapped"
"""Read only: PlayStrategy before April 2026, with letters and digits exchanged."""


def far_cells(shape: Shape, own: int, foes: int, notation: str) -> tuple[Cell, Cell]:
    """Return the two cells that spell a legal move in Nacre or PlayStrategy."""
    pushers, pushed = movers(shape, own, foes)
    first, last = shape.marbles[0], shape.marbles[-1]
    if shape.broadside:
        spellings = (first, last.shifted(shape.way)), (last, first.shifted(shape.way))
        return max(spellings, key=lambda cells: distance(*cells))
    steps = pushers.bit_count() + (pushed.bit_count() if notation == PLAYSTRATEGY else 0)
    landing = first.shifted(shape.way, steps)
    return first, landing if landing.bit & BOARD else landing.shifted(shape.way, -1)


def read(cells: tuple[Cell, ...], own: int, foes: int, notation: str | None) -> Move:
    """Return the move that cells spell in a notation, or in any of the three."""
    if notation is None:
        adjacent = len(cells) != 2 or distance(*cells) <= 1
        notation = ABA_PRO if adjacent else PLAYSTRATEGY
    if notation == ABA_PRO:
        return _read_aba_pro(cells)
    if notation == PLAYSTRATEGY_SWAPPED:
        cells, notation = tuple(Cell(cell.digit, cell.letter) for cell in cells), PLAYSTRATEGY
    if len(cells) != 2:
        raise IllegalMoveError(Refusal.MALFORMED)
    if not all(cell.bit & BOARD for cell in cells):
        raise IllegalMoveError(Refusal.OFF_BOARD)
    shape = _shape_from_far_cells(cells[0], cells[1], own)
    # PlayStrategy's older games spell pushes as Nacre does, so it accepts both.
    if all(far_cells(shape, own, foes, spelling) != cells for spelling in {notation, NACRE}):
        raise IllegalMoveError(Refusal.WRONG_LANDING)
    return shape.move


@lru_cache(maxsize=4096)
def _read_aba_pro(cells: tuple[Cell, ...]) -> Move:
    """Put an Aba-Pro move in its one spelling."""
    return shape_of_cells(cells).move


def _shape_from_far_cells(start: Cell, landing: Cell, own: int) -> Shape:
    """Find the move that starts on one cell and reaches as far as another."""
    if not start.bit & own:
        raise IllegalMoveError(Refusal.NOT_YOUR_MARBLE)
    if way := way_along(start, landing):
        return Shape((start,), way)
    # Two broadsides span these cells, but at most one is legal in any position.
    length = distance(start, landing)
    for way in WAYS if length <= LONGEST_LINE else ():
        end = landing.shifted(way, -1)
        if way_along(start, end) and distance(start, end) == length - 1:
            line = line_between(start, end)
            if all(cell.bit & own for cell in line):
                return Shape(line, way)
    raise IllegalMoveError(Refusal.NOT_A_LINE)
