"""Blocus for the search. A move is the step's cell, plus 128 times the condemned one."""

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport abs


cdef extern from *:
    """
    #define SHAPE ((Shape){ \\
        .terms = 18, .leads = 6, .buckets = 42, .views = 2, \\
        .first = 128, .second = 32, .choices = 40})
    """

from engine_ext.evaluation cimport (
    SHAPE, advise_portable, advise_vector, evaluate_portable, evaluate_vector
)
from engine_ext.grid cimport grow, survey
from engine_ext.machine cimport (
    CELLS, STRIDE, Bits, bit, count, has_vectors, lowest, lowest64, swap_bytes
)
from engine_ext.network cimport Features
from engine_ext.rules cimport (
    BOUNDLESS, EVERY_MOVE, LIKELY_MOVES, Candidate, Game, Move, Rules, Scope, State, cell_name
)

cdef enum:
    NOTHING = 127  # What a placement condemns.
    WINDOW = 7     # The network sees this many rows and columns around each pawn.
    REACH = WINDOW // 2
    FAR = 5        # Pawns further apart than this share a bucket.
    STEPS = 9      # The policy's first choices are the steps. The condemnations follow.
    SIDE = 5       # It tells apart this many rows and columns around the opponent.
    ELSEWHERE = STEPS + SIDE * SIDE // 2  # The opponent's own cell stands for any other.
    ASTRAY = 400   # What it costs a rating to condemn far away, but not the idle cell.

cdef struct Rated:
    int cell, rating

cdef Bits NEIGHBOURS[CELLS]
cdef Bits LARGEST_BOARD = 0
# For each of the eight mirrors and each offset from a pawn, the policy's choice.
cdef unsigned char STEP_CHOICES[8][256]
cdef unsigned char CELL_CHOICES[8][256]


cdef void fill_tables() noexcept:
    """Compute the constants above."""
    global LARGEST_BOARD
    cdef int cell, mirror, letters, digits, across, along
    for cell in range(CELLS):
        NEIGHBOURS[cell] = grow(bit(cell)) & ~bit(cell)
        if cell % STRIDE < STRIDE - 1:
            LARGEST_BOARD |= bit(cell)
    for mirror in range(8):
        for cell in range(256):
            CELL_CHOICES[mirror][cell] = ELSEWHERE
        for letters in range(-2, 3):
            for digits in range(-2, 3):
                across, along = (digits, letters) if mirror & 4 else (letters, digits)
                cell = STRIDE * (-across if mirror & 2 else across)
                cell = (cell + (-along if mirror & 1 else along)) & 255
                CELL_CHOICES[mirror][cell] = STEPS + SIDE * (letters + 2) + digits + 2
                if max(abs(letters), abs(digits)) < 2:
                    STEP_CHOICES[mirror][cell] = 3 * (letters + 1) + digits + 1


fill_tables()


cdef inline Bits exits(const State* board) noexcept nogil:
    """Return the cells that the mover can step to, or be placed on."""
    cdef Bits free = board.tiles & ~board.own & ~board.foe
    return NEIGHBOURS[lowest(board.own)] & free if board.own else free


cdef bint lost(const State* board) noexcept nogil:
    """Say whether the mover is trapped."""
    return exits(board) == 0


cdef inline int add_turns(Move* moves, int n, int base, uint64_t cells) noexcept nogil:
    """Append a step with each condemnation from one half of a bitboard."""
    while cells:
        moves[n] = base | lowest64(cells) << 7
        n += 1
        cells &= cells - 1
    return n


cdef int generate(const State* board, Move* moves, Scope scope) noexcept nogil:
    """List every turn."""
    cdef Bits steps = exits(board), cells
    cdef int n = 0, step
    while steps:
        step = lowest(steps)
        steps &= steps - 1
        cells = board.tiles & ~board.foe & ~bit(step) if board.own else bit(NOTHING)
        n = add_turns(moves, n, step, <uint64_t>cells)
        n = add_turns(moves, n, step | 64 << 7, <uint64_t>(cells >> 64))
    return n


cdef bint allows(const State* board, Move move) noexcept nogil:
    """Say whether a turn is legal. Placements are too rare to be worth checking."""
    cdef Bits step = bit(move & 127), condemned = bit(move >> 7 & 127)
    cdef Bits free = board.tiles & ~board.foe
    return (
        board.own != 0 and NEIGHBOURS[lowest(board.own)] & free & step != 0
        and free & ~step & condemned != 0
    )


cdef void play(const State* board, Move move, State* after) noexcept nogil:
    """Make a move, and turn the board to the other side."""
    after[0] = State(board.foe, bit(move & 127), board.tiles & ~bit(move >> 7), 0, 0, 0)


cdef inline int mirror_of(int here, int there) noexcept nogil:
    """Say what to flip to bring the opponent above and to the right: 2 for letters, 1 for digits.

    With 4 they are then exchanged, so that it is at least as many letters away as digits.
    """
    cdef int letters = there // STRIDE - here // STRIDE, digits = there % STRIDE - here % STRIDE
    return 4 * (abs(letters) < abs(digits)) + 2 * (letters < 0) + (digits < 0)


cdef inline int advise_placements(const State* board, Move* moves, Candidate* rated) noexcept nogil:
    """List the moves made before both pawns are on the board, and rate them by the room."""
    cdef int i, step, n = generate(board, moves, EVERY_MOVE)
    for i in range(n):
        step = moves[i] & 127
        rated[i].slots[0] = rated[i].slots[1] = step
        rated[i].rating = 10 * count(grow(grow(NEIGHBOURS[step] & board.tiles) & board.tiles))
    return n


cdef inline int advise "advise"(
    const State* board, const int32_t* logits, Scope scope, int breadth,
    Move* moves, Candidate* rated,
) noexcept nogil:
    """List turns, rated by what the policy thinks of the step plus what it thinks of the cell.

    The likely ones condemn within two cells of the opponent, or else the idle cell.
    """
    if not logits:
        return advise_placements(board, moves, rated)
    cdef int own = lowest(board.own), foe = lowest(board.foe), mirror = mirror_of(own, foe)
    cdef Bits rest = board.tiles & ~board.foe, near = grow(grow(board.foe) & LARGEST_BOARD)
    cdef Bits idle, reached = survey(board, &idle)
    cdef Rated steps[8]
    cdef Rated cells[CELLS]
    cdef int i, j, rating, n = 0, step_count = 0, cell_count = 0, kept = 0, floor = -2 * BOUNDLESS
    cdef int top_step = -BOUNDLESS, top_cell = -BOUNDLESS, second_cell = -BOUNDLESS, favourite = 0
    near &= reached
    if scope == LIKELY_MOVES and count(rest & (near | idle)) > 1:  # The step may take one.
        rest &= near | idle
    elif scope != EVERY_MOVE:
        rest &= reached | idle
    while rest:
        j = lowest(rest)
        if rest & -rest & near:
            rating = logits[CELL_CHOICES[mirror][(j - foe) & 255]] >> 4
        else:
            rating = (logits[<int>ELSEWHERE] >> 4) - (0 if rest & -rest & idle else ASTRAY)
        rest &= rest - 1
        cells[cell_count] = Rated(j, rating)
        cell_count += 1
        second_cell = max(second_cell, min(top_cell, rating))
        favourite = j if rating > top_cell else favourite
        top_cell = max(top_cell, rating)
    rest = exits(board)
    while rest:
        j = lowest(rest)
        rest &= rest - 1
        rating = logits[STEP_CHOICES[mirror][(j - own) & 255]] >> 4
        steps[step_count] = Rated(j, rating)
        step_count += 1
        top_step = max(top_step, rating)
        rating += second_cell if j == favourite else top_cell
        floor = max(floor, rating - breadth)
    for j in range(cell_count):
        cells[kept] = cells[j]
        kept += top_step + cells[j].rating >= floor
    for i in range(step_count):
        for j in range(kept if steps[i].rating + top_cell >= floor else 0):
            moves[n] = steps[i].cell | cells[j].cell << 7
            rated[n].rating = steps[i].rating + cells[j].rating
            rated[n].slots[0] = CELLS * own + steps[i].cell
            rated[n].slots[1] = CELLS * CELLS + 128 * foe + cells[j].cell
            n += (rated[n].rating >= floor) & (steps[i].cell != cells[j].cell)
    return n


cdef void classify(const State* board, const Move* moves, int n, uint8_t* choices) noexcept nogil:
    """Say which outputs of the policy `advise` reads for each turn."""
    cdef int i, cell, own = lowest(board.own), foe = lowest(board.foe), mirror = mirror_of(own, foe)
    cdef Bits idle, reached = survey(board, &idle)
    for i in range(n):
        cell = moves[i] >> 7 if bit(moves[i] >> 7) & reached else foe
        choices[2 * i] = STEP_CHOICES[mirror][((moves[i] & 127) - own) & 255]
        choices[2 * i + 1] = CELL_CHOICES[mirror][(cell - foe) & 255]


cdef inline uint64_t exchange(uint64_t bits, int distance, uint64_t lower) noexcept nogil:
    """Exchange each of the `lower` bits with the one so far above it."""
    cdef uint64_t unlike = (bits ^ bits >> distance) & lower
    return bits ^ unlike ^ unlike << distance


cdef inline void compare(Features* features, int term, Bits own, Bits foe) noexcept nogil:
    """Write the total of a count for the two sides, and the mover's lead in it."""
    features.terms[6 + term] = count(own) + count(foe)
    features.terms[12 + term] = count(own) - count(foe)


cdef inline uint64_t window_of(Bits cells, unsigned int centre, int mirror) noexcept nogil:
    """Return the cells around a pawn, a byte for each letter."""
    cdef Bits near = cells << (REACH * STRIDE + REACH) >> centre
    cdef uint64_t rows = <uint64_t>near, high = <uint64_t>(near >> 4 * STRIDE)
    # Close the gaps between the rows, and drop what belongs to the next letter or the last.
    rows = rows & 0xFFFFF | (rows >> 2 * STRIDE & 0xFFFFF) << 32
    rows = rows & 0x7F0000007FULL | rows >> 2 & 0x7F0000007F00ULL
    high = high & 0x7F | high >> 2 & 0x7F00 | high >> 4 & 0x7F0000
    rows = rows & 0xFFFF | rows >> 16 & 0xFFFF0000ULL | high << 32
    rows &= (0x1FF << REACH >> centre % STRIDE & 0x7F) * 0x01010101010101ULL
    cdef uint64_t flipped = (rows & 0x07070707070707ULL) << 4 | rows >> 4 & 0x07070707070707ULL
    flipped = (flipped & 0x11111111111111ULL) << 2 | flipped >> 2 & 0x11111111111111ULL | (
        flipped & 0x22222222222222ULL | rows & 0x08080808080808ULL
    )
    rows = flipped if mirror & 1 else rows
    rows = swap_bytes(rows) >> 8 if mirror & 2 else rows
    flipped = exchange(rows, 7, 0x00AA00AA00AA00AAULL)
    flipped = exchange(exchange(flipped, 14, 0x0000CCCC0000CCCCULL), 28, 0xF0F0F0F0ULL)
    return flipped if mirror & 4 else rows


cdef inline bint describe "describe"(const State* board, Features* features) noexcept nogil:
    """Measure mobility and territory. `game/engine/features/blocus.py` explains each feature."""
    if not board.own or not board.foe:
        return False
    cdef Bits free = board.tiles & ~board.own & ~board.foe
    cdef int here = lowest(board.own), there = lowest(board.foe)
    cdef Bits own = NEIGHBOURS[here] & free, foe = NEIGHBOURS[there] & free
    cdef Bits own_reach = grow(own), foe_reach = grow(foe), unseen = free & ~own & ~foe
    cdef Bits own_near = own_reach & free, foe_near = foe_reach & free
    cdef Bits roomy = free & free << 1 & free >> 1 & free << STRIDE & free >> STRIDE
    compare(features, 0, own, foe)
    compare(features, 1, own_near, foe_near)
    compare(features, 2, grow(own_near) & free, grow(foe_near) & free)
    compare(features, 3, own_near & roomy, foe_near & roomy)
    features.terms[0], features.terms[1] = count(own & foe), count(own_near & foe_near)
    while (own_reach | foe_reach) & unseen:
        own |= own_reach & unseen
        foe |= foe_reach & unseen
        unseen &= ~(own | foe)
        own_reach, foe_reach = grow(own), grow(foe)
    compare(features, 4, own & ~foe, foe & ~own)
    compare(features, 5, own & roomy, foe & roomy)
    features.terms[2] = count(own & foe)
    features.terms[3] = 8 * ((own_reach | NEIGHBOURS[here]) & (foe | board.foe) == 0)
    cdef int spare = count(unseen)
    features.terms[4], features.terms[5] = 8 * (spare & 1), min(spare, 8)

    cdef int letters = min(abs(there // STRIDE - here // STRIDE), <int>FAR)
    cdef int digits = min(abs(there % STRIDE - here % STRIDE), <int>FAR)
    cdef int mirror = mirror_of(here, there), further = max(letters, digits)
    features.planes[0] = window_of(free & ~unseen, here, mirror)
    features.planes[1] = window_of(free & ~unseen, there, mirror ^ 3)
    features.bucket = further * (further + 1) + 2 * min(letters, digits) + (count(board.tiles) & 1)
    return True


cdef class Blocus(Game):
    """The game of Blocus, on any size."""

    def __init__(self, weights, *, portable=False):
        cdef Rules rules = Rules(
            generate, allows, play, lost, advise_portable, evaluate_portable, describe, classify,
            bonds=NULL, repeats=False, has_loud_moves=False, lists_in_order=True, narrows=True,
        )
        if has_vectors() and not portable:
            rules.advise = advise_vector
            rules.evaluate = evaluate_vector
        self.set_up(rules, SHAPE, weights, [])

    cdef bint is_valid(self, const State* board) noexcept:
        return count(board.own) <= 1 and count(board.foe) <= 1 and not board.tiles & ~LARGEST_BOARD

    cdef str text(self, Move move):
        step = cell_name(move & 127)
        return step if move >> 7 == NOTHING else f"{step}/{cell_name(move >> 7)}"
