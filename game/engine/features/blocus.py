"""Blocus: mobility, territory by simultaneous flood fill, and the shape of each pawn's room."""

from collections.abc import Iterator

from game.engine.features import Features
from game.rules import Cell, Move
from game.rules.blocus import BlocusPosition, grow
from game.rules.cell import STRIDE

WINDOW = 7
"""The network sees this many rows and columns around each pawn."""
FAR = 4
"""Pawns further apart than this share a bucket."""

_REACH = WINDOW // 2
_MIRRORED = [int(f"{row:0{WINDOW}b}"[::-1], 2) for row in range(1 << WINDOW)]


def state(position: BlocusPosition) -> tuple[int, int, int, int, int, int]:
    """Return a position as the extension takes it."""
    side = position.side
    return position.pawns[side], position.pawns[1 - side], position.tiles, 0, 0, 0


def likely_moves(position: BlocusPosition) -> Iterator[Move]:
    """Yield the moves that condemn next to the opponent."""
    return position.moves_condemning(grow(position.pawns[position.side.other]))


def features(position: BlocusPosition) -> Features | None:
    """Describe a position, once both pawns are on it."""
    here, there = position.pawn(position.side), position.pawn(position.side.other)
    if here is None or there is None:
        return None
    free = position.free
    own_exits, foe_exits = grow(here.bit) & free, grow(there.bit) & free
    own, foe = _territories(own_exits, foe_exits, free)
    apart = not grow(own | here.bit) & (foe | there.bit)
    counted = (
        *(own_exits, foe_exits),
        *(grow(own_exits) & free, grow(foe_exits) & free),  # Within two steps.
        *(own & ~foe, foe & ~own, own & foe),
    )
    # The board is mirrored so that the opponent is always above and to the right.
    way = here.way_to(there)
    return Features(
        terms=[*(cells.bit_count() for cells in counted), 8 * apart],
        rows=[*_window(free, here, way), *_window(free, there, way)],
        bucket=(FAR + 1) * min(abs(way.letter), FAR) + min(abs(way.digit), FAR),
    )


def _territories(own: int, foe: int, free: int) -> tuple[int, int]:
    """Flood from both pawns' exits at once. A cell that both reach together belongs to both."""
    while True:
        unseen = free & ~own & ~foe
        own_front, foe_front = grow(own) & unseen, grow(foe) & unseen
        if not own_front | foe_front:
            return own, foe
        own, foe = own | own_front, foe | foe_front


def _window(free: int, centre: Cell, way: Cell) -> list[int]:
    """Return the free cells around a pawn, one row of bits for each letter."""
    window = free << (_REACH * STRIDE + _REACH) >> centre.number
    on_board = (0x1FF << _REACH >> centre.digit) % (1 << WINDOW)
    rows = [window >> STRIDE * letter & on_board for letter in range(WINDOW)]
    if way.digit < 0:
        rows = [_MIRRORED[row] for row in rows]
    return rows[::-1] if way.letter < 0 else rows
