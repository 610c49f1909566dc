"""The exact survival of one Blocus pawn on its own. Two pawns that cannot meet are in a race."""

from libc.string cimport memmove

from engine_ext.grid cimport around, by_room, hash_of
from engine_ext.machine cimport Bits


cdef bint hunt(Races* races, Bits pawn, Bits tiles, int steps, Reason* why) noexcept nogil:
    # Condemning a cell that some escape does not need cannot stop that escape.
    if not run(races, pawn, tiles, steps, why):
        return False
    cdef Bits cell, near = around(pawn), todo = why.cells & ~pawn, needed = why.cells
    while todo:
        cell = todo & near if todo & near else todo
        cell &= -cell
        if not run(races, pawn, tiles ^ cell, steps, why):
            why.cells |= cell
            why.walls &= ~cell
            return False
        todo &= why.cells
        needed |= why.cells
    why.cells = needed
    return True


cdef bint run(Races* races, Bits pawn, Bits tiles, int steps, Reason* why) noexcept nogil:
    cdef Bits exits = around(pawn) & tiles, used = exits | pawn, walls = around(pawn) & ~tiles
    cdef Bits ranked[8]
    cdef int i
    if steps == 1 or not exits:
        why.cells, why.walls = exits & -exits if exits else pawn, walls
        return exits != 0
    cdef Reason* known = races.reasons[(hash_of(exits, pawn) + steps) % RACE_BUCKETS]
    for i in range(RACE_WAYS):
        if known[i].pawn == pawn and known[i].steps == steps and not (
            known[i].cells & ~tiles if known[i].lasts else known[i].walls & tiles
        ):
            why[0] = known[i]
            return why.lasts
    for i in range(by_room(exits, tiles, ranked)):
        if hunt(races, ranked[i], tiles, steps - 1, why):
            why[0] = Reason(why.cells | ranked[i], 0, pawn, steps, True)
            break
        used |= why.cells
        walls |= why.walls
    else:
        why[0] = Reason(used, walls, pawn, steps, False)
    memmove(known + 1, known, (RACE_WAYS - 1) * sizeof(Reason))
    known[0] = why[0]
    return why.lasts
