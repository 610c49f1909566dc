"""A move's marbles and direction, and whether a position allows it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import product

from game.rules.abalone.geometry import AXES, BOARD, LONGEST_LINE, WAYS, distance, shift, way_along
from game.rules.cell import Cell, cells_in, cells_of
from game.rules.errors import IllegalMoveError, Refusal
from game.rules.position import Move, MoveTable

_PAC = {1: Refusal.ONE_AGAINST_ONE, 2: Refusal.TWO_AGAINST_TWO, 3: Refusal.THREE_AGAINST_THREE}


@dataclass(frozen=True)
class Shape:
    """The marbles that a move names, and their direction.

    A broadside names all its marbles, lowest first. A move along the line names only the
    rear one: those ahead of it follow.
    """

    marbles: tuple[Cell, ...]
    way: Cell

    @property
    def broadside(self) -> bool:
        """Whether the marbles move side by side."""
        return len(self.marbles) > 1

    @cached_property
    def bits(self) -> tuple[int, int, int]:
        """The bitboards of the named marbles and of their landings, and the shift between them."""
        named = sum(cell.bit for cell in self.marbles)
        return named, shift(named, self.way.number), self.way.number

    @property
    def move(self) -> Move:
        """The move, in Aba-Pro notation."""
        first, last = self.marbles[0], self.marbles[-1]
        return f"{first}{last if self.broadside else ''}{first.shifted(self.way)}"


def line_between(one: Cell, other: Cell) -> tuple[Cell, ...]:
    """Return the two or three cells of a line from its ends, lowest first."""
    low, high = sorted((one, other))
    axis = way_along(low, high)
    if axis is None:
        raise IllegalMoveError(Refusal.NOT_A_LINE)
    length = distance(low, high) + 1
    if length > LONGEST_LINE:
        raise IllegalMoveError(Refusal.TOO_MANY_MARBLES)
    return tuple(low.shifted(axis, steps) for steps in range(length))


def shape_of_cells(cells: tuple[Cell, ...]) -> Shape:
    """Read the two or three cells of an Aba-Pro move, a broadside from either end."""
    if len(cells) not in (2, 3):
        raise IllegalMoveError(Refusal.MALFORMED)
    first, landing = cells[0], cells[-1]
    if not all(cell.bit & BOARD for cell in cells[:-1]):
        raise IllegalMoveError(Refusal.OFF_BOARD)
    way = first.way_to(landing)
    if way not in WAYS:
        raise IllegalMoveError(Refusal.ONE_CELL_ONLY)
    if not landing.bit & BOARD:
        raise IllegalMoveError(Refusal.OWN_MARBLE_OFF)
    if len(cells) == 2:
        return Shape((first,), way)
    if way in (way_along(first, cells[1]), way_along(cells[1], first)):
        raise IllegalMoveError(Refusal.MALFORMED)
    return Shape(line_between(first, cells[1]), way)


@lru_cache(maxsize=4096)
def shape_of(move: Move) -> Shape:
    """Read a move's text."""
    if not re.fullmatch(r"([a-z][0-9]){2,3}", move):
        raise IllegalMoveError(Refusal.MALFORMED)
    return shape_of_cells(cells_in(move))


def moves_of(own: int, foes: int) -> Iterator[Move]:
    """Yield the legal moves, computing all those of one direction at once with bitboards."""
    empty = BOARD & ~own & ~foes
    for way in WAYS:
        back = -way.number
        alone = own & shift(empty, back)
        one_foe = shift(foes & ~shift(own | foes, back), back)  # A foe ahead, and none behind it.
        two = own & shift(alone | own & one_foe, back)
        three = own & shift(two | own & shift(own & shift(foes & one_foe, back), back), back)
        for rear in cells_of(alone | two | three):
            yield _spelled(rear, way, way, 1)
        for axis in set(AXES) - {way, Cell(-way.letter, -way.digit)}:
            pairs = alone & alone >> axis.number
            triples = pairs & pairs >> axis.number
            for lowest in cells_of(pairs):
                yield _spelled(lowest, axis, way, 2)
                if triples and lowest.bit & triples:
                    yield _spelled(lowest, axis, way, LONGEST_LINE)


@cache
def move_table() -> MoveTable:
    """List the moves alphabetically. Each is legal for some line that is alone on the board."""
    lines = (
        BOARD & sum(cell.shifted(axis, steps).bit for steps in range(length))
        for cell, axis, length in product(cells_of(BOARD), AXES, range(1, LONGEST_LINE + 1))
    )
    return MoveTable(sorted({move for line in lines for move in moves_of(line, 0)}))


@cache
def _spelled(lowest: Cell, axis: Cell, way: Cell, length: int) -> Move:
    """Spell the move that names a line of marbles."""
    return Shape(tuple(lowest.shifted(axis, steps) for steps in range(length)), way).move


def movers(shape: Shape, own: int, foes: int) -> tuple[int, int]:
    """Return the bitboards of the own and enemy marbles that move, or refuse the move."""
    named, landings, offset = shape.bits
    if named & ~own:
        raise IllegalMoveError(Refusal.NOT_YOUR_MARBLE)
    if not named & (named - 1):
        return _line_movers(named.bit_length() - 1, offset, own, foes)
    if (landings & BOARD).bit_count() < len(shape.marbles):
        raise IllegalMoveError(Refusal.OWN_MARBLE_OFF)
    if landings & own:
        raise IllegalMoveError(Refusal.OWN_MARBLE_IN_THE_WAY)
    if landings & foes:
        raise IllegalMoveError(Refusal.BROADSIDE_BLOCKED)
    return named, 0


def _line_movers(cell: int, offset: int, own: int, foes: int) -> tuple[int, int]:
    """Walk from the rear marble over its own side's marbles, then over those that they push."""
    pushers = pushed = 0
    while cell >= 0 and own >> cell & 1:
        pushers |= 1 << cell
        cell += offset
    while cell >= 0 and foes >> cell & 1:
        pushed |= 1 << cell
        cell += offset
    beyond = 1 << cell if cell >= 0 else 0
    strength, resistance = pushers.bit_count(), pushed.bit_count()
    if strength > LONGEST_LINE:
        raise IllegalMoveError(Refusal.TOO_MANY_MARBLES)
    if resistance >= strength:
        raise IllegalMoveError(_PAC[strength] if resistance == strength else Refusal.OUTNUMBERED)
    if beyond & own:
        raise IllegalMoveError(Refusal.OWN_MARBLE_IN_THE_WAY)
    if not pushed and not beyond & BOARD:
        raise IllegalMoveError(Refusal.OWN_MARBLE_OFF)
    return pushers, pushed
