"""Why a move is bad, in a player's words."""

from typing import NamedTuple

from game.rules import Cell, Move
from game.study.game_insights import fault
from game.study.review import Judgement


class Voice(NamedTuple):
    """How to name the two sides of a mistake. None stands for "you"; at most one is None."""

    mover: str | None
    opponent: str | None


class Reason(NamedTuple):
    """What is wrong with a move, and how to show it on the board."""

    motif: str | None
    title: str
    """A headline, such as "You walked into a dead end"."""
    text: str
    cells: tuple[Cell, ...]
    """The cells to shade, on the board just after the move."""
    line: tuple[Move, ...]
    """The moves that show it, from just after the one played."""
    better: tuple[Move, ...]
    """The line to play instead, from just before it."""


def explain(judgement: Judgement, voice: Voice | None = None) -> Reason | None:
    """Return why a move is bad, or None if it is not. By default the sides go by their colours.

    It asks no engine: a judgement already holds both lines.
    """
    node = judgement.node
    if not (judgement.grade and node.parent):
        return None
    text = fault(node.parent.position, node.move, judgement.best.move)
    return Reason(None, "", text, (), judgement.played.line[1:], judgement.best.line)
