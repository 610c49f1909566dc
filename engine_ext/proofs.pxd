# What the prover remembers. A proof is checked against a position, never trusted to a hash.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memmove

from engine_ext.grid cimport grow, hash_of
from engine_ext.machine cimport Bits, lowest, touch
from engine_ext.rules cimport Move, State

cdef enum:
    WAYS = 4
    SHELVES = 2
    NOTES = 104   # From this bit up, a kept proof's two bitboards hold its other fields.
    ANY_TILES = 127

# Why a position is won or lost. It holds on any board that has the same pawns and fits it.
cdef struct Proof:
    Bits needs       # The cells that must be there, since the winner may step on them.
    Bits walls       # Those that must be gone, or the loser could.
    int least, most  # The numbers of tiles with which the right side runs out of cells to condemn.
    int plies        # The game lasts no longer.
    bint wins        # For the side to move.

cdef struct Kept:
    Bits needs, walls

# An effort that did not prove a position, and the defence that held.
cdef struct Failure:
    uint32_t check
    uint16_t effort
    Move defence

cdef struct Archive:
    Kept* proofs
    Failure* failures  # As many as proofs.
    uint64_t buckets

# A position, and where proofs of it may be.
cdef struct Case:
    const State* board
    Bits reached, idle  # See `survey`.
    int tiles           # How many there are, spare ones included.
    Kept* shelves[SHELVES]
    Failure* failure
    uint32_t check


cdef inline void locate(const Archive* archive, Case* case) noexcept nogil:
    """Find a position's buckets: by the cells next to the pawns, and by all of it."""
    cdef const State* board = case.board
    cdef uint64_t salt = lowest(board.own) * 0xA0761D6478BD642FULL
    cdef uint64_t keys[SHELVES]
    cdef int i
    keys[0] = hash_of(grow(board.own | board.foe) & case.reached, board.foe) + salt
    keys[1] = hash_of(case.reached | <Bits>case.tiles << NOTES, board.foe) - salt
    for i in range(SHELVES):
        case.shelves[i] = archive.proofs + WAYS * <uint64_t>(<Bits>keys[i] * archive.buckets >> 64)
        touch(case.shelves[i])
        touch(case.shelves[i] + WAYS // 2)
    case.failure = archive.failures + <uint64_t>(<Bits>keys[1] * (WAYS * archive.buckets) >> 64)
    case.check = <uint32_t>keys[1]
    touch(case.failure)


cdef inline unsigned int _pawns(const State* board) noexcept nogil:
    """Number the pair of cells that the pawns stand on. No pair is 0."""
    return lowest(board.own) | lowest(board.foe) << 8


cdef inline bint recall(const Case* case, Proof* proof) noexcept nogil:
    """Fetch a proof, if one fits."""
    cdef Bits cells = (<Bits>1 << NOTES) - 1
    cdef unsigned int notes, pawns = _pawns(case.board)
    cdef int shelf, i
    cdef Kept* kept
    for shelf in range(SHELVES):
        for i in range(WAYS):
            kept = case.shelves[shelf] + i
            if kept.needs >> NOTES + 1 != pawns:
                continue
            notes = kept.walls >> NOTES
            proof[0] = Proof(
                kept.needs & cells, kept.walls & cells,
                <uint8_t>notes, <uint8_t>(notes >> 8), notes >> 16, kept.needs >> NOTES & 1,
            )
            if proof.needs & ~case.reached | proof.walls & case.reached:
                continue
            if proof.least <= case.tiles <= proof.most:
                # A spare cell is as good as a wall, while the walls that cut it off stand.
                if proof.walls & case.board.tiles:
                    proof.walls = grow(case.reached) & ~case.reached
                return True
    return False


cdef inline void keep(const Case* case, const Proof* proof) noexcept nogil:
    """File a proof. The last place of a bucket goes to its longest one."""
    cdef Kept kept = Kept(
        proof.needs | <Bits>(2 * _pawns(case.board) + proof.wins) << NOTES,
        proof.walls | <Bits>(proof.least | proof.most << 8 | proof.plies << 16) << NOTES,
    )
    cdef Kept* bucket
    cdef int shelf
    for shelf in range(SHELVES):
        bucket = case.shelves[shelf]
        if bucket[WAYS - 2].walls >> NOTES + 16 >= bucket[WAYS - 1].walls >> NOTES + 16:
            bucket[WAYS - 1] = bucket[WAYS - 2]
        memmove(bucket + 1, bucket, (WAYS - 2) * sizeof(Kept))
        bucket[0] = kept
