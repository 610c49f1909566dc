"""Blocus, for the page."""

from functools import lru_cache

from game.rules import Position, Side
from game.rules.blocus import BlocusPosition
from game.rules.cell import cells_of

_name = lru_cache(maxsize=None)(str)


def _names(cells: int) -> list[str]:
    """Name the cells of a bitboard."""
    return [*map(_name, cells_of(cells))]


def board(position: Position) -> dict[str, object]:
    """Give the tiles that still stand, each side's pawn, and its number of exits."""
    assert isinstance(position, BlocusPosition)
    return {
        "size": position.size,
        "tiles": _names(position.tiles),
        "pieces": [*map(_names, position.pawns)],
        "exits": [*map(position.standing, Side)],
    }


def legal(position: Position) -> dict[str, list[str]]:
    """Give each step the cells that may then be condemned. A placement has none."""
    assert isinstance(position, BlocusPosition)
    side = position.side
    free = [] if position.placing else _names(position.free | position.pawns[side])
    return {step: [cell for cell in free if cell != step] for step in _names(position.exits(side))}
