"""What each tap and drag means, as plain data that the window and the page both follow.

A cell is its name. A selection is its cells' names joined, lowest first, and may be empty.
"""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, Protocol

from msgspec import Struct

from game.rules import Move, Refusal

Selection = str
Meaning = Selection | tuple[Move, ...] | Refusal
"""A new selection, the one or two moves that are meant, or why none is."""
Lines = Mapping[str, Mapping[str, Selection]]
"""For each piece that can be selected, what a drag from it selects on reaching a cell."""

name = cache(str)
"""Names a cell, quickly."""


class Carry(Struct, gc=False):
    """What it means to drag one piece of a selection, which then stays selected."""

    base: Selection
    """A drop means what a tap would with this selection, unless `drops` has the cell."""
    drops: Mapping[str, Meaning] = {}


class Options(Struct, omit_defaults=True, gc=False):
    """What can be done with one selection."""

    taps: Mapping[str, Meaning]
    """A tap on any other piece of the `Lines` selects that piece alone."""
    otherwise: Refusal
    """The meaning of every other cell on the board."""
    carries: Mapping[str, Carry] = {}
    arrows: Mapping[str, Move] = {}
    """Each legal move, by a cell that means it and no other."""


class GestureRules(Protocol):
    """A game's module of gestures. Its functions take that game's positions."""

    def cells(self, position: Any) -> Collection[str]: ...
    def lines(self, position: Any) -> Lines: ...
    def options(self, position: Any, selection: Selection) -> Options: ...
