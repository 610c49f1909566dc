"""Blocus's evaluation inputs: mobility, territory, and the cells around each pawn."""

from collections.abc import Iterable, Iterator

from game.engine.features import Features, Group, Layout
from game.rules import Cell, Move
from game.rules.blocus import BlocusPosition, grow
from game.rules.cell import STRIDE

WINDOW = 7
"""The network sees this many rows and columns around each pawn."""
FAR = 5
"""Pawns further apart than this share a bucket."""

_REACH = WINDOW // 2
_MIRRORED = [int(f"{row:0{WINDOW}b}"[::-1], 2) for row in range(1 << WINDOW)]
_COLUMNS = [sum((row >> at & 1) << 8 * at for at in range(WINDOW)) for row in range(1 << WINDOW)]
_SQUARE = [8 * row + column for row in range(3) for column in range(3)]


def _group(bits: Iterable[int]) -> Group:
    """Read some bits of a window as a binary number."""
    return Group(0, {bit: 1 << place for place, bit in enumerate(bits)})


LAYOUT = Layout(
    patterns=[_group(18 + bit for bit in _SQUARE if bit != 9)],  # The pawn's neighbours.
    blocks=[_group(9 + corner + bit for bit in _SQUARE) for corner in _SQUARE],  # And theirs.
    views=2,
    leads=6,
)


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
    shared = (own_exits & foe_exits, own_near & foe_near, own & foe)
    compared = (
        (own_exits, foe_exits),
        (own_near, foe_near),
        (grow(own_near) & free, grow(foe_near) & free),
        (own_near & roomy, foe_near & roomy),
        (own & ~foe, foe & ~own),
        (own & roomy, foe & roomy),
    )
    # Condemning an unreachable cell is a waiting move. Having the last one can decide the game.
    spare = (free & ~own & ~foe).bit_count()
    way = here.way_to(there)
    nearer, further = sorted(min(abs(offset), FAR) for offset in way)
    return Features(
        terms=[
            *(*map(int.bit_count, shared), 8 * apart, 8 * (spare % 2), min(spare, 8)),
            *(ours.bit_count() + theirs.bit_count() for ours, theirs in compared),
            *(ours.bit_count() - theirs.bit_count() for ours, theirs in compared),
        ],
        views=[_window(own | foe, here, way, False), _window(own | foe, there, way, True)],
        bucket=further * (further + 1) + 2 * nearer + position.tiles.bit_count() % 2,
    )


def _territories(own: int, foe: int, free: int) -> tuple[int, int]:
    """Flood from both pawns' exits at once. A cell that both reach together belongs to both."""
    while True:
        unseen = free & ~own & ~foe
        own_front, foe_front = grow(own) & unseen, grow(foe) & unseen
        if not own_front | foe_front:
            return own, foe
        own, foe = own | own_front, foe | foe_front


def _window(cells: int, centre: Cell, way: Cell, opponent: bool) -> int:
    """Return the cells around a pawn, a byte a column. `way` leads from the mover to the opponent.

    They are mirrored so that the other pawn lies above, and at least as far to the right.
    """
    window = cells << (_REACH * STRIDE + _REACH) >> centre.number
    on_board = (0x1FF << _REACH >> centre.digit) % (1 << WINDOW)
    rows = [window >> STRIDE * letter & on_board for letter in range(WINDOW)]
    if (way.digit < 0) != opponent:
        rows = [_MIRRORED[row] for row in rows]
    if (way.letter < 0) != opponent:
        rows.reverse()
    if abs(way.letter) < abs(way.digit):
        return sum(_COLUMNS[row] << at for at, row in enumerate(rows))
    return int.from_bytes(rows, "little")
