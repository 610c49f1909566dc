# Blocus's geometry, for its rules and its prover.

from libc.stdint cimport uint64_t

from engine_ext.machine cimport STRIDE, Bits, lowest
from engine_ext.rules cimport State, fold, mix


cdef inline Bits grow(Bits cells) noexcept nogil:
    """Add the eight-way neighbours, some of them off the board."""
    cells |= cells << 1 | cells >> 1
    return cells | cells << STRIDE | cells >> STRIDE


cdef inline Bits survey(const State* board, Bits* idle) noexcept nogil:
    """Return the tiles that a pawn can reach. The others are spare: only their number matters.

    `idle` gets the cell to condemn in order to wait: a spare one, or one of the farthest from both.
    """
    cdef Bits reached = board.own | board.foe, front = 0, wider
    while True:
        wider = grow(reached) & board.tiles & ~reached
        if not wider:
            break
        reached, front = reached | wider, wider
    front = board.tiles & ~reached if board.tiles & ~reached else front
    idle[0] = front & -front
    return reached


cdef inline Bits around(Bits pawn) noexcept nogil:
    """Return a cell's neighbours, some of them off the board."""
    return grow(pawn) ^ pawn


cdef inline uint64_t hash_of(Bits cells, Bits pawn) noexcept nogil:
    """Hash some cells along with a pawn's."""
    return fold(mix(cells, 0x9E3779B97F4A7C15ULL) + lowest(pawn), 0xD6E8FEB86659FD93ULL)


cdef inline int by_room(Bits cells, Bits tiles, Bits* ranked) noexcept nogil:
    """List up to eight cells, those with most neighbours first, and return their number."""
    cdef int rooms[8]
    cdef int at, room, n = 0
    cdef unsigned int near
    tiles <<= STRIDE + 1
    while cells:
        # Add up the three rows of three cells, all at once.
        near = <unsigned int>(tiles >> lowest(cells))
        near = (near & 0x100401) + (near >> 1 & 0x100401) + (near >> 2 & 0x100401)
        at, room = n, near * 0x100401 >> 20 & 15
        while at and rooms[at - 1] < room:
            rooms[at], ranked[at] = rooms[at - 1], ranked[at - 1]
            at -= 1
        rooms[at], ranked[at] = room, cells & -cells
        cells &= cells - 1
        n += 1
    return n
