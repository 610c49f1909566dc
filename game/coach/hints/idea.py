"""What a game supplies to explain a good move."""

from collections.abc import Sequence
from typing import NamedTuple

from game.i18n import _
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


def looking_ahead() -> Idea:
    """Return the idea that is true of any good move."""
    aim = _("Look ahead: think of your opponent's best reply to each move.")
    return Idea("ahead", aim, _("It holds up well over the next turns."))


class Start(NamedTuple):
    """The first half of a move: which piece plays, or where the only piece goes."""

    text: str
    cells: tuple[Cell, ...]
