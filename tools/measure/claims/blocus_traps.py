"""Proves a trap in Blocus by trying every defence, without the engine.

The defender first condemns nothing. Condemning a cell that the resulting proof neither steps on nor
condemns cannot spoil that proof, so only the proof's own cells are then tried.
"""

from collections.abc import Iterator
from functools import cache

from game.rules import Side
from game.rules.blocus import BlocusPosition, grow
from tools.measure.claims import UndecidedError

MOST_POSITIONS = 1_000_000
EXITS_A_TURN = 2
"""A turn takes at most this many exits: one stood on, and one condemned."""


def is_trapped(position: BlocusPosition, side: Side, turns: int) -> bool:
    """Say whether a side is trapped within so many of its opponent's turns, whatever it does."""
    search = _defend if position.side == side else _attack
    pawns = position.pawns[side.other], position.pawns[side]
    _attack.cache_clear()
    return any(search(position.tiles, *pawns, limit) is not None for limit in range(turns + 1))


def _bits(cells: int) -> Iterator[int]:
    while cells:
        yield cells & -cells
        cells &= cells - 1


@cache
def _attack(tiles: int, attacker: int, defender: int, turns: int) -> int | None:
    """With the attacker to move, return the cells that a proof uses, or None if none is found."""
    if _attack.cache_info().currsize > MOST_POSITIONS:
        raise UndecidedError
    if not turns:
        return None
    near, rings = defender, []
    for _ in range(turns):
        rings.append(grow(near) & tiles & ~near)
        near |= rings[-1]
    if turns == 1 and (rings[0] & ~attacker).bit_count() > EXITS_A_TURN:
        return None
    for ring in (*rings, next(_bits(tiles & ~near & ~grow(attacker)), attacker)):
        for cell in _bits(ring):
            for step in _bits(grow(attacker) & tiles & ~(attacker | defender | cell)):
                if (used := _defend(tiles & ~cell, step, defender, turns - 1)) is not None:
                    return used | step | cell
    return None


def _defend(tiles: int, attacker: int, defender: int, turns: int) -> int | None:
    """With the defender to move, return the cells that a proof uses, or None if none is found."""
    used = 0
    for step in _bits(grow(defender) & tiles & ~(attacker | defender)):
        if (needed := _attack(tiles, attacker, step, turns)) is None:
            return None
        for cell in _bits(needed & ~(attacker | step)):
            if (more := _attack(tiles & ~cell, attacker, step, turns)) is None:
                return None
            used |= more
        used |= needed
    return used
