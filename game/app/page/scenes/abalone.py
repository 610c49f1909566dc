"""Abalone, for the page."""

from functools import lru_cache

from game.app.gestures.options import name
from game.rules import Cell, Move, Position, Side
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import BOARD
from game.rules.abalone.moves import movers, shape_of
from game.rules.cell import cells_of

_Slides = tuple[tuple[str, str | None], ...]


def board(position: Position) -> dict[str, object]:
    """Give each side's marbles, and how many it has won out of the goal."""
    assert isinstance(position, AbalonePosition)
    return {
        "pieces": [[*map(name, cells_of(marbles))] for marbles in position.marbles],
        "won": [*map(position.won, Side)],
        "goal": position.goal,
    }


def previews(position: Position) -> dict[Move, _Slides]:
    """Give each move the marbles that it shifts, and where to. An ejected one goes to null."""
    assert isinstance(position, AbalonePosition)
    own, foes = position.marbles[position.side], position.marbles[position.side.other]
    shapes = ((move, shape_of(move)) for move in position.legal_moves())
    return {
        move: _slides(
            shape.bits[0] if shape.broadside else sum(movers(shape, own, foes)), shape.way
        )
        for move, shape in shapes
    }


@lru_cache(maxsize=4096)
def _slides(marbles: int, way: Cell) -> _Slides:
    """Return where some marbles land. It is a cached, quicker form of `Position.effects`."""
    landings = ((cell, cell.shifted(way)) for cell in cells_of(marbles))
    return tuple((name(cell), name(to) if to.bit & BOARD else None) for cell, to in landings)
