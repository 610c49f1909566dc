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
        yield _walled_in(foe, *sizes[::-1])
    if (exits := after.standing(side.other)) and exits <= FEW_EXITS:
        yield _few_exits(foe, exits)


def faults(position: BlocusPosition, move: Move, better: Move) -> Iterator[str]:
    """Yield how a move falls short of a better one."""
    side, after, instead = position.side, position.play(move), position.play(better)
    own, foe = (side_name(position.game, s) for s in (side, side.other))
    if instead.outcome():
        yield _("It misses the chance to trap {side}.").format(side=foe)
    if (trap := _trap(after)) and not _trap(instead):
        yield _("It lets {foe} trap {side} with {move}.").format(foe=foe, side=own, move=trap)
    if (sizes := rooms(after, side)) and not rooms(instead, side) and sizes[0] < sizes[1]:
        yield _walled_in(own, *sizes)
    exits, better_exits = (p.standing(side) or 0 for p in (after, instead))
    if 0 < exits <= FEW_EXITS and exits < better_exits:
        yield _few_exits(own, exits)
    cells, better_cells = ([*first_to_reach(p).values()].count(side) for p in (after, instead))
    if cells + 2 <= better_cells:
        yield ngettext(
            "{side} is nearer to {count} cell, instead of {other}.",
            "{side} is nearer to {count} cells, instead of {other}.",
            cells,
            side=own,
            other=better_cells,
        )
    foe_exits, fewer = (p.standing(side.other) or 0 for p in (after, instead))
    for name, count, other, worse in (
        (foe, foe_exits, fewer, foe_exits > fewer),
        (own, exits, better_exits, exits < better_exits),
    ):
        if worse:
            yield ngettext(
                "It leaves {side} {count} exit, instead of {other}.",
                "It leaves {side} {count} exits, instead of {other}.",
                count,
                side=name,
                other=other,
            )


def _trap(position: BlocusPosition) -> Move | None:
    """Return a move that wins at once."""
    foe = position.side.other
    near = position.exits(foe) | position.pawns[position.side]
    if not position.pawns[foe] or position.exits(foe).bit_count() > FEW_EXITS:
        return None
    return next((m for m in position.moves_condemning(near) if position.play(m).outcome()), None)


def _few_exits(side: str, exits: int) -> str:
    """Say that a pawn is cramped."""
    return ngettext(
        "It leaves {side} one exit.", "It leaves {side} {count} exits.", exits, side=side
    )


def _walled_in(side: str, cells: int, other: int) -> str:
    """Say that a pawn has the smaller room."""
    return ngettext(
        "It walls {side} in with {count} free cell, against {other}.",
        "It walls {side} in with {count} free cells, against {other}.",
        cells,
        side=side,
        other=other,
    )
