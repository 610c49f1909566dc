"""Measures the space that each pawn has along a line of Blocus. Sets of cells are bitboards."""

from collections.abc import Iterable
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from game.coach.motif import Case, Line
from game.rules import Cell, Side
from game.rules.blocus import BlocusPosition, grow, rows
from game.rules.cell import cells_of

BlocusLine = Line[BlocusPosition]
BlocusCase = Case[BlocusPosition]

POCKET_CELLS = 9
"""The most cells in a pocket."""
HORIZON = 6
"""What takes more plies than this to happen is not blamed on a line's first move."""
CRAMPED = 4
"""A pawn with no more exits than this misses each one."""
CLEAR_LEAD = 4
"""The least difference in space that counts, in cells."""


class Pocket(NamedTuple):
    """A few cells that a pawn does not leave for the rest of a line."""

    cells: int
    plies: int
    """The length of the line up to the move that shuts the pawn in."""


def listed(cells: int) -> tuple[Cell, ...]:
    """Return the cells of a bitboard."""
    return tuple(cells_of(cells))


def named(cells: int) -> str:
    """Name the cells of a bitboard."""
    return ", ".join(map(str, cells_of(cells)))


def holes(position: BlocusPosition) -> int:
    """Return the cells that are condemned."""
    return sum(cell.bit for row in rows(position.size) for cell in row) & ~position.tiles


def spread(cells: int, through: int) -> int:
    """Return some cells, and all that they lead to through some others."""
    while (wider := cells | grow(cells) & through) != cells:
        cells = wider
    return cells


def room(position: BlocusPosition, side: Side) -> int:
    """Return the cells that a pawn can walk to while the other stands still, its own included."""
    return spread(position.pawns[side], position.free)


@lru_cache(maxsize=64)
def ground(position: BlocusPosition, side: Side) -> int:
    """Return the free cells that a pawn reaches in fewer steps than the other."""
    own, other, left = position.pawns[side], position.pawns[side.other], position.free
    cells = 0
    while own:
        own, other = grow(own) & left, grow(other) & left
        cells |= own & ~other
        left &= ~(own | other)
    return cells


def lead(position: BlocusPosition, side: Side) -> int:
    """Return how much more ground a side has than the other."""
    return ground(position, side).bit_count() - ground(position, side.other).bit_count()


def ground_lost(case: BlocusCase) -> float:
    """Return how much the mover's lead in ground falls short of the other line's, on average.

    A trap counts for more than the whole board, and the sooner the more.
    """

    def mean_lead(line: BlocusLine) -> float:
        if outcome := line.end.outcome():
            return (2 * line.end.size**2 - len(line.moves)) * (
                1 if outcome.winner == case.side else -1
            )
        return fmean(lead(position, case.side) for position in line.positions[2:] or [line.end])

    return mean_lead(case.other) - mean_lead(case.line)


def from_edge(position: BlocusPosition, cell: int) -> int:
    """Return the steps from a cell to the edge of the board."""
    (at,) = cells_of(cell)
    return min(*at, position.size - 1 - max(at))


def behind(position: BlocusPosition, side: Side, cell: int) -> int:
    """Return the cells that a pawn needs at least two more steps to reach without a given one."""
    free = position.free & ~cell
    direct = position.pawns[side]
    detour, cells = direct | grow(direct) & free, 0
    while (wider := direct | grow(direct) & (free | cell)) != direct:
        direct, detour = wider, detour | grow(detour) & free
        cells |= direct & ~detour
    return cells & ~cell


def gateway(positions: Iterable[BlocusPosition], side: Side, cell: int, *, used: bool) -> int:
    """Return the space that a cell leads a side to, in the first position where that matters.

    It does if the side is seen to use the cell, or if it leads the other side to clearly less.
    """
    for position in positions:
        if cell & sum(position.pawns):
            break
        own, other = (behind(position, it, cell) for it in (side, side.other))
        if own.bit_count() >= CLEAR_LEAD + (0 if used else other.bit_count()):
            return own
    return 0


def step(line: BlocusLine, ply: int = 0) -> int:
    """Return the cell that a move of a line steps to."""
    return line.positions[ply + 1].pawns[line.positions[ply].side]


def condemned(line: BlocusLine, ply: int = 0) -> int:
    """Return the cell that a move of a line condemns, if any."""
    return line.positions[ply].tiles & ~line.positions[ply + 1].tiles


def path(line: BlocusLine, side: Side, plies: int | None = None) -> int:
    """Return the cells that a pawn stands on after each move of a line, or of its first few."""
    return sum({position.pawns[side] for position in line.positions[1:][:plies]})


def trapped(line: BlocusLine, side: Side) -> bool:
    """Say whether a line ends with a side trapped."""
    return line.end.side == side and not line.end.exits(side)


def pocket(line: BlocusLine, side: Side) -> Pocket | None:
    """Return the pocket that a pawn is soon shut in, and does worse in than the other outside."""
    if trapped(line, side.other):
        return None
    visited = path(line, side)
    for plies, position in enumerate(line.positions[1 : HORIZON + 1], start=1):
        if not all(position.pawns) or position.side != side:
            continue
        cells = room(position, side)
        if cells.bit_count() > POCKET_CELLS:
            cells = ground(position, side)
        cells |= path(line, side, plies)
        size, outside = cells.bit_count(), (ground(position, side.other) & ~cells).bit_count()
        worse = size <= outside or trapped(line, side)
        if worse and size <= POCKET_CELLS and not visited & ~cells:
            return Pocket(cells, plies)
    return None
