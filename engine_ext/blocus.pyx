"""Blocus for the search. A move is the step's cell, plus 128 times the condemned one."""

from libc.stdint cimport uint16_t, uint64_t
from libc.stdlib cimport abs

from engine_ext.machine cimport CELLS, STRIDE, Bits, bit, count, count64, lowest, lowest64
from engine_ext.network cimport Features, Shape
from engine_ext.rules cimport (
    EVERY_MOVE, ROOT_MOVES, Board, Candidate, Game, Move, Rules, Scope, cell_name
)

cdef enum:
    NOTHING = 127  # What a placement condemns.
    CORNER = STRIDE + 1
    RING = 7 | 5 << STRIDE | 7 << 2 * STRIDE  # The neighbours of cell number `CORNER`.
    WINDOW = 7     # The network sees this many rows and columns around each pawn.
    REACH = WINDOW // 2
    FAR = 4        # Pawns further apart than this share a bucket.

cdef Bits NEIGHBOURS[CELLS]
cdef Bits LARGEST_BOARD = 0
cdef unsigned char FLIPPED[2][1 << WINDOW]  # A row of the window as it is, then mirrored.


cdef inline Bits grow(Bits cells) noexcept nogil:
    """Add the eight-way neighbours, some of them off the board."""
    cells |= cells << 1 | cells >> 1
    return cells | cells << STRIDE | cells >> STRIDE


cdef void fill_tables() noexcept:
    """Compute the constants above."""
    global LARGEST_BOARD
    cdef int cell, pattern, i
    for cell in range(CELLS):
        NEIGHBOURS[cell] = grow(bit(cell)) & ~bit(cell)
        if cell % STRIDE < STRIDE - 1:
            LARGEST_BOARD |= bit(cell)
    for pattern in range(1 << WINDOW):
        FLIPPED[0][pattern] = pattern
        for i in range(WINDOW):
            FLIPPED[1][pattern] |= (pattern >> i & 1) << (WINDOW - 1 - i)


fill_tables()


cdef inline Bits exits(const Board* board) noexcept nogil:
    """Return the cells that the mover can step to, or be placed on."""
    cdef Bits free = board.tiles & ~board.own & ~board.foe
    return NEIGHBOURS[lowest(board.own)] & free if board.own else free


cdef bint lost(const Board* board) noexcept nogil:
    """Say whether the mover is trapped."""
    return exits(board) == 0


cdef inline int add_turns(Move* moves, int n, int base, uint64_t cells) noexcept nogil:
    """Append a step with each condemnation from one half of a bitboard."""
    while cells:
        moves[n] = base | lowest64(cells) << 7
        n += 1
        cells &= cells - 1
    return n


cdef inline Bits remotest(const Board* board) noexcept nogil:
    """Return a cell that neither pawn can reach, or else one of the farthest from both."""
    cdef Bits reached = board.own | board.foe, front = 0, wider
    while True:
        wider = grow(reached) & board.tiles & ~reached
        if not wider:
            break
        reached, front = reached | wider, wider
    front = board.tiles & ~reached if board.tiles & ~reached else front
    return front & -front


cdef int generate(const Board* board, Move* moves, Scope scope) noexcept nogil:
    """List the turns. Short of every move, only cells near the opponent are condemned.

    At close quarters those are the mover's cells too, so a waiting move is added.
    """
    cdef Bits steps = exits(board), targets = board.tiles, free, cells
    cdef int n = 0, step
    if scope != EVERY_MOVE:
        targets &= grow(board.foe)
        if scope == ROOT_MOVES:
            targets = grow(targets)
        if grow(grow(board.own)) & grow(board.foe):
            targets |= remotest(board)
    while steps:
        step = lowest(steps)
        steps &= steps - 1
        free = board.tiles & ~board.foe & ~bit(step)
        cells = bit(NOTHING) if not board.own else free & targets if free & targets else free
        n = add_turns(moves, n, step, <uint64_t>cells)
        n = add_turns(moves, n, step | 64 << 7, <uint64_t>(cells >> 64))
    return n


cdef bint allows(const Board* board, Move move) noexcept nogil:
    """Say whether a turn is legal. Placements are too rare to be worth checking."""
    cdef Bits step = bit(move & 127), condemned = bit(move >> 7 & 127)
    cdef Bits free = board.tiles & ~board.foe
    return (
        board.own != 0 and NEIGHBOURS[lowest(board.own)] & free & step != 0
        and free & ~step & condemned != 0
    )


cdef void play(const Board* board, Move move, Board* after) noexcept nogil:
    """Make a move, and turn the board to the other side."""
    after[0] = Board(board.foe, bit(move & 127), board.tiles & ~bit(move >> 7), 0, 0, 0)


cdef void rate(const Board* board, const Move* moves, int n, Candidate* rated) noexcept nogil:
    """Prefer steps into the open, and condemning the opponent's most open neighbour."""
    cdef Bits free = board.tiles & ~board.foe
    cdef int own = lowest(board.own) if board.own else 0
    cdef int foe = lowest(board.foe) if board.foe else 0
    cdef int i, cell, step = -1, room = 0
    cdef unsigned int around, closer
    cdef Bits padded = free << CORNER
    for i in range(n):
        if moves[i] & 127 != step:
            step = moves[i] & 127
            room = 60 * count64(<uint64_t>(padded >> step) & RING)
        cell = moves[i] >> 7
        rated[i].slots[0] = CELLS * own + step
        rated[i].slots[1] = CELLS * CELLS + 128 * foe + cell
        around, closer = <unsigned int>(padded >> cell) & RING, cell - step + CORNER
        rated[i].rating = room + 30 * count64(around) - 60 * (RING >> min(closer, 31u) & 1)


cdef inline void look_around(
    Bits free, unsigned int cell, bint flip_letters, bint flip_digits, uint16_t* rows
) noexcept nogil:
    """Write the free cells around a pawn, one row of bits for each letter."""
    cdef Bits window = free << (REACH * STRIDE + REACH) >> cell
    # Cells beyond either end of a row belong to the next letter.
    cdef int _, on_board = (0x1FF << REACH >> cell % STRIDE) & ((1 << WINDOW) - 1)
    cdef const unsigned char* flipped = FLIPPED[flip_digits]
    cdef int way = 1 - 2 * flip_letters
    cdef uint64_t first_rows = <uint64_t>window
    rows += (WINDOW - 1) * flip_letters
    for _ in range(WINDOW - 1):
        rows[0] = flipped[first_rows & on_board]
        rows += way
        first_rows >>= STRIDE
    rows[0] = flipped[<int>(window >> STRIDE * (WINDOW - 1)) & on_board]


cdef bint describe(const Board* board, Features* features) noexcept nogil:
    """Measure mobility and territory. `game/engine/features/blocus.py` explains each feature."""
    if not board.own or not board.foe:
        return False
    cdef Bits free = board.tiles & ~board.own & ~board.foe
    cdef int here = lowest(board.own), there = lowest(board.foe)
    cdef Bits own = NEIGHBOURS[here] & free, foe = NEIGHBOURS[there] & free
    cdef Bits own_reach = grow(own), foe_reach = grow(foe), unseen = free & ~own & ~foe
    features.terms[0], features.terms[1] = count(own), count(foe)
    features.terms[2], features.terms[3] = count(own_reach & free), count(foe_reach & free)
    while (own_reach | foe_reach) & unseen:
        own |= own_reach & unseen
        foe |= foe_reach & unseen
        unseen &= ~(own | foe)
        own_reach, foe_reach = grow(own), grow(foe)
    features.terms[6] = count(own & foe)
    features.terms[4] = count(own) - features.terms[6]
    features.terms[5] = count(foe) - features.terms[6]
    features.terms[7] = 8 * ((own_reach | NEIGHBOURS[here]) & (foe | board.foe) == 0)

    cdef int letters = there // STRIDE - here // STRIDE, digits = there % STRIDE - here % STRIDE
    look_around(free, here, letters < 0, digits < 0, features.rows)
    look_around(free, there, letters < 0, digits < 0, features.rows + WINDOW)
    features.bucket = (FAR + 1) * min(abs(letters), <int>FAR) + min(abs(digits), <int>FAR)
    return True


cdef class Blocus(Game):
    """The game of Blocus, on any size."""

    def __init__(self, weights):
        self.set_up(
            Rules(
                generate, allows, play, lost, rate, describe,
                repeats=False, has_loud_moves=False, narrows=True,
            ),
            Shape(terms=8, rows=2 * WINDOW, row_bits=WINDOW, buckets=(FAR + 1) * (FAR + 1)),
            weights,
        )

    cdef bint is_valid(self, const Board* board) noexcept:
        return count(board.own) <= 1 and count(board.foe) <= 1 and not board.tiles & ~LARGEST_BOARD

    cdef str text(self, Move move):
        step = cell_name(move & 127)
        return step if move >> 7 == NOTHING else f"{step}/{cell_name(move >> 7)}"
