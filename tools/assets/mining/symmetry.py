"""Tells whether two positions are the same but for a turn, a reflection or the colours."""

from collections.abc import Callable, Hashable

from game.engine.games import ENGINE_GAMES
from game.rules import Cell, Position
from game.rules.abalone.geometry import RADIUS
from game.rules.blocus import BlocusPosition
from game.rules.cell import cells_of


def _rotation(position: Position) -> tuple[Callable[[Cell], Cell], int]:
    """Return the smallest turn that maps a board onto itself, and how many make a whole one."""
    if isinstance(position, BlocusPosition):
        return lambda cell: Cell(cell.digit, position.size - 1 - cell.letter), 4
    return lambda cell: Cell(cell.digit, cell.digit - cell.letter + RADIUS), 6


def canonical(position: Position) -> Hashable:
    """Return a value that only a position's symmetric images share."""
    own, foe, tiles, *scores, _ = ENGINE_GAMES[position.game].state(position)
    rotate, turns = _rotation(position)
    layers = [list(cells_of(bitboard)) for bitboard in (own, foe, tiles)]
    images = []
    for _ in range(turns):
        layers = [[rotate(cell) for cell in layer] for layer in layers]
        images.append(tuple(sum(cell.bit for cell in layer) for layer in layers))
        images.append(tuple(sum(Cell(*cell[::-1]).bit for cell in layer) for layer in layers))
    return min(images), *scores
