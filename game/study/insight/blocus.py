"""Explains Blocus moves by exits, rooms and territory."""

from collections.abc import Iterator

from game.i18n import _, ngettext
from game.rules import Cell, Move, Side
from game.rules.blocus import BlocusPosition, grow
from game.rules.cell import cells_of
from game.words import side_name

FEW_EXITS = 2


def first_to_reach(position: BlocusPosition) -> dict[Cell, Side | None]:
    """Return the pawn that is fewer steps from each free cell, or None where they are as near."""
    owners: dict[Cell, Side | None] = {}
    (first, second), left = position.pawns, position.free
    while all(position.pawns) and (first or second):
        first, second = grow(first) & left, grow(second) & left
        left &= ~(first | second)
        for cells, side in ((first, Side.FIRST), (second, Side.SECOND), (first & second, None)):
            owners |= dict.fromkeys(cells_of(cells), side)
    return owners


def rooms(position: BlocusPosition, side: Side) -> tuple[int, int] | None:
    """Return the free cells of a side's room and of the other's, once a wall parts the pawns."""
    reached = list(position.pawns)
    for index in Side:
        while (wider := grow(reached[index]) & position.tiles) != reached[index]:
            reached[index] = wider
    if reached[0] & reached[1] or not all(reached):
        return None
    return reached[side].bit_count() - 1, reached[side.other].bit_count() - 1


def merits(position: BlocusPosition, move: Move) -> Iterator[str]:
    """Yield what a move achieves."""
    side, after = position.side, position.play(move)
    foe = side_name(position.game, side.other)
    if after.outcome():
        yield _("It traps {side}.").format(side=foe)
    if (sizes := rooms(after, side)) and not rooms(position, side) and sizes[0] > sizes[1]:
        yield ngettext(
            "It walls {side} in with {count} free cell, against {other}.",
            "It walls {side} in with {count} free cells, against {other}.",
            sizes[1],
            side=foe,
            other=sizes[0],
        )
    if (exits := after.standing(side.other)) and exits <= FEW_EXITS:
        yield ngettext(
            "It leaves {side} one exit.", "It leaves {side} {count} exits.", exits, side=foe
        )
