"""Blocus's evaluation inputs: mobility, territory, and the cells around each pawn."""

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
    """Convert a position to the extension's `State` fields."""
    side = position.side
    return position.pawns[side], position.pawns[1 - side], position.tiles, 0, 0, 0


def likely_moves(position: BlocusPosition) -> Iterator[Move]:
    """Yield the moves that condemn a cell next to the opponent."""
    return position.moves_condemning(grow(position.pawns[position.side.other]))


def features(position: BlocusPosition) -> Features | None:
    """Return the evaluation's inputs, or None until both pawns are placed."""
    here, there = position.pawn(position.side), position.pawn(position.side.other)
    if here is None or there is None:
        return None
    free = position.free
    own_exits, foe_exits = grow(here.bit) & free, grow(there.bit) & free
    own, foe = _territories(own_exits, foe_exits, free)
    apart = not grow(own | here.bit) & (foe | there.bit)
    own_near, foe_near = grow(own_exits) & free, grow(foe_exits) & free  # Within two steps.
    roomy = free & free << 1 & free >> 1 & free << STRIDE & free >> STRIDE  # Free on four sides.
    first = (own_exits, foe_exits, own_near, foe_near, own & ~foe, foe & ~own, own & foe)
    others = (
        *(grow(own_near) & free, grow(foe_near) & free),
        *(own_near & roomy, foe_near & roomy),
        *(own_exits & foe_exits, own_near & foe_near),
        *(own & roomy, foe & roomy),
    )
    # Condemning an unreachable cell is a waiting move. Having the last one can decide the game.
    spare = (free & ~own & ~foe).bit_count()
    free &= own | foe
    views = ((free, here), (free, there), (free & ~own, here), (free & ~foe, there))
    # The board is mirrored so that the opponent is always above and to the right.
    way = here.way_to(there)
    letters, digits = min(abs(way.letter), FAR), min(abs(way.digit), FAR)
    return Features(
        terms=[
            *(*map(int.bit_count, first), 8 * apart),
            *(*map(int.bit_count, others), 8 * (spare % 2), min(spare, 8)),
        ],
        planes=[_window(cells, pawn, way) for cells, pawn in views],
        bucket=(FAR + 1) * ((FAR + 1) * (position.tiles.bit_count() % 2) + letters) + digits,
    )


def _territories(own: int, foe: int, free: int) -> tuple[int, int]:
    """Flood from both pawns' exits at once. A cell that both reach together belongs to both."""
    while True:
        unseen = free & ~own & ~foe
        own_front, foe_front = grow(own) & unseen, grow(foe) & unseen
        if not own_front | foe_front:
            return own, foe
        own, foe = own | own_front, foe | foe_front


def _window(cells: int, centre: Cell, way: Cell) -> int:
    """Return the cells around a pawn, one byte a column, mirrored according to `way`."""
    window = cells << (_REACH * STRIDE + _REACH) >> centre.number
    on_board = (0x1FF << _REACH >> centre.digit) % (1 << WINDOW)
    rows = [window >> STRIDE * letter & on_board for letter in range(WINDOW)]
    if way.digit < 0:
        rows = [_MIRRORED[row] for row in rows]
    return int.from_bytes(rows, "big" if way.letter < 0 else "little")
