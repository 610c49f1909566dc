"""What can be read off a position without a search: overlays, and reasons for a verdict."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from game.play.insight import abalone, blocus
from game.rules import Cell, Move, Position, Side

Marks = Mapping[Cell, Side | None]
"""Cells, each with the side that it favours."""


class _Insight(NamedTuple):
    """A game's entry. The functions take that game's positions, and yield the weightiest first."""

    marks: Callable[[Any], Marks]
    merits: Callable[[Any, Move], Iterator[str]]
    faults: Callable[[Any, Move, Move], Iterator[str]]


_INSIGHTS = {
    "blocus": _Insight(blocus.first_to_reach, blocus.merits, blocus.faults),
    "abalone": _Insight(abalone.ejectable, abalone.merits, abalone.faults),
}


@lru_cache(maxsize=8)
def marks(position: Position) -> Marks:
    """Return what a game's overlay shows."""
    return _INSIGHTS[position.game].marks(position)


def merit(position: Position, move: Move) -> str:
    """Say what a move achieves, if anything stands out."""
    return next(_INSIGHTS[position.game].merits(position, move), "")


def fault(position: Position, move: Move, better: Move) -> str:
    """Say how a move falls short of a better one, if that shows on the board."""
    return next(_INSIGHTS[position.game].faults(position, move, better), "")
