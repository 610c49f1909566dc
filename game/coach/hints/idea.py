"""What a game supplies to explain a good move."""

from collections.abc import Sequence
from typing import NamedTuple

from game.rules import Cell


class Idea(NamedTuple):
    """One thing that a move achieves. Its sentences address the mover."""

    kind: str
    """The same for every wording of one idea."""
    aim: str
    """What to look for. It names no cell, so that the move is still to be found."""
    reason: str
    """What the move does, once it is known."""
    cells: Sequence[Cell] = ()
    """The cells that the reason is about, on the board just after the move."""
    decisive: bool = False
    """Whether it matters too much to give way to another idea for the sake of variety."""


class Start(NamedTuple):
    """The first half of a move: which piece plays, or where the only piece goes."""

    text: str
    cells: tuple[Cell, ...]
