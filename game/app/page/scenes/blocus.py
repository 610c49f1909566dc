"""Blocus, for the page."""

from game.app.gestures.blocus import names
from game.rules import Position, Side
from game.rules.blocus import BlocusPosition


def board(position: Position) -> dict[str, object]:
    """Give the tiles that still stand, each side's pawn, and its number of exits."""
    assert isinstance(position, BlocusPosition)
    return {
        "size": position.size,
        "tiles": names(position.tiles),
        "pieces": [*map(names, position.pawns)],
        "exits": [*map(position.standing, Side)],
    }


def previews(_position: Position) -> dict[str, object]:
    """Give nothing: a move's text names the step and the condemned cell."""
    return {}
