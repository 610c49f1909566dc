"""Finds a position's winning moves from a table of lost positions."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from game.rules import Cell, Move
from game.rules.blocus import BlocusPosition
from game.rules.cell import cells_of

Losses = Callable[[int, Cell], int]
"""Maps the open cells and the mover's cell to the opponent's cells where the mover loses."""


class Verdict(NamedTuple):
    """The exact value of a position, and of its moves."""

    winning_moves: frozenset[Move]
    refutations: dict[Move, float]
    """In a lost position, for each move, the share of the opponent's replies that win, if known."""
    most_plies: int
    """The game cannot last longer than this."""
    complete: bool = True
    """False when other moves may win too."""


def verdict_of(position: BlocusPosition, losses: Losses, may_rank: Callable[[], bool]) -> Verdict:
    """Return the verdict on an unfinished position.

    If it is lost, its moves are ranked while `may_rank()` is true. For that, `losses` must cover
    the positions with two more condemned cells.
    """
    losses = cache(losses)
    most_plies = position.free.bit_count()
    moves = position.legal_moves()
    winning = frozenset(move for move in moves if _is_lost(position.play(move), losses))
    if winning or not may_rank():
        return Verdict(winning, {}, most_plies)
    shares = {m: _winning_share(position.play(m), losses) if may_rank() else 1.0 for m in moves}
    return Verdict(winning, shares, most_plies)


def _is_lost(position: BlocusPosition, losses: Losses) -> bool:
    """Say whether the side to move loses. The opponent's pawn must be on the board."""
    mover = position.pawn(position.side)
    if mover is None:
        return not any(_is_lost(position.play(move), losses) for move in position.legal_moves())
    return bool(losses(position.tiles, mover) & position.pawns[position.side.other])


def _winning_share(position: BlocusPosition, losses: Losses) -> float:
    """Return the share of a won position's moves that win."""
    foe = position.pawn(position.side.other)
    if position.placing or foe is None:
        wins = [_is_lost(position.play(move), losses) for move in position.legal_moves()]
        return sum(wins) / len(wins)
    steps, targets = position.exits(position.side), position.tiles & ~foe.bit
    count = sum(
        (losses(position.tiles ^ c.bit, foe) & steps).bit_count() for c in cells_of(targets)
    )
    return count / (steps.bit_count() * (targets.bit_count() - 1))
