"""Abalone for the search.

A move is a line of marbles and a way. From the lowest bit: the line's lowest cell (7 bits),
its axis (2), its length (2), the way (3), and the number of marbles pushed (2).
"""

from libc.stdint cimport int16_t, int32_t, uint16_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy


cdef extern from *:
    """
    #define SHAPE ((Shape){.buckets = 36, .views = 1, .first = 160, .second = 16})
    """

from engine_ext.evaluation cimport (
    SHAPE, advise_portable, advise_vector, evaluate_portable, evaluate_vector
)
from engine_ext.machine cimport CELLS, STRIDE, Bits, bit, count, has_vectors, lowest, lowest64
from engine_ext.network cimport Features
from engine_ext.rules cimport (
    EVERY_MOVE, LOUD, LOUD_MOVES, State, Candidate, Game, Move, Rules, Scope, cell_name
)

cdef enum:
    AXIS = 7
    LENGTH = 9
    WAY = 11
    PUSHED = 14
    MARBLES = 14
    TO_WIN = 6
    RADIUS = 4
    EAST = 1
    NORTH_WEST = STRIDE
    NORTH_EAST = STRIDE + 1

# The three axes, then their opposites.
cdef int[6] WAYS = [EAST, NORTH_WEST, NORTH_EAST, -EAST, -NORTH_WEST, -NORTH_EAST]
# What it costs a marble's rating to stand at each distance from the centre.
cdef int[RADIUS + 2] OUTWARDS = [0, 40, 103, 214, 413, 0]
cdef Bits BOARD, EDGE
cdef int16_t RATINGS[1 << 16]
# For each set of ways: a move along each, four to a word, and how many there are.
cdef uint64_t FANS[64][2]
cdef int FAN_SIZES[64]


cdef inline Bits shift(Bits cells, int offset) noexcept nogil:
    """Move a bitboard by a signed offset."""
    return cells << offset if offset > 0 else cells >> -offset


cdef inline Bits around(Bits cells) noexcept nogil:
    """Return the six-way neighbours, some of them off the board."""
    return (
        cells << EAST | cells >> EAST | cells << NORTH_WEST | cells >> NORTH_WEST
        | cells << NORTH_EAST | cells >> NORTH_EAST
    )


cdef int ring(int cell) noexcept:
    """Return a cell's distance from the centre, or the radius plus one off the board."""
    cdef int row = cell // STRIDE - RADIUS, diagonal = cell % STRIDE - RADIUS
    if cell < 0:
        return RADIUS + 1
    return min(max(abs(row), abs(diagonal), abs(row - diagonal)), RADIUS + 1)


cdef int rating(int move) noexcept:
    """Rate a move by how it brings its marbles inwards and drives the enemy's outwards.

    The numbers are a logistic fit to the moves that self-play chose.
    """
    cdef int low = move & 127, length = move >> LENGTH & 3, pushed = move >> PUSHED
    cdef int axis = WAYS[move >> AXIS & 3], way = WAYS[(move >> WAY & 7) % 6]
    cdef int i, landing, head = low + (length - 1) * axis if way > 0 else low
    cdef int gain = 21 * length - 38 * (length > 1 and abs(way) != axis)
    for i in range(length):
        gain += OUTWARDS[ring(low + i * axis)] - OUTWARDS[ring(low + i * axis + way)]
    if pushed:
        landing = ring(head + (pushed + 1) * way)
        if landing > RADIUS:
            return LOUD
        gain += 169 - 68 * pushed + 50 * (landing - ring(head + way)) + 143 * (landing == RADIUS)
    return gain


cdef void fill_tables() noexcept:
    """Compute the constants above."""
    global BOARD, EDGE
    cdef int cell, move, ways, way
    cdef uint16_t fan[8]
    for cell in range(CELLS):
        BOARD |= bit(cell) if ring(cell) <= RADIUS else 0
        EDGE |= bit(cell) if ring(cell) == RADIUS else 0
    for move in range(1 << 16):
        RATINGS[move] = rating(move)
    for ways in range(64):
        fan = [0, 0, 0, 0, 0, 0, 0, 0]
        for way in range(6):
            if ways >> way & 1:
                fan[FAN_SIZES[ways]] = way << WAY
                FAN_SIZES[ways] += 1
        memcpy(FANS[ways], fan, sizeof(fan))


fill_tables()


cdef inline Move* add_fan(Move* out, int line, int ways) noexcept nogil:
    """Write a line's move along each of a set of ways, without a branch."""
    cdef uint64_t fan[2]
    fan[0] = FANS[ways][0] + line * 0x0001000100010001ULL
    fan[1] = FANS[ways][1] + line * 0x0001000100010001ULL
    memcpy(out, fan, sizeof(fan))
    return out + FAN_SIZES[ways]


cdef inline Move* add_lines(
    Move* out, uint64_t lows, int base, int axis, int length, const unsigned char* open_ways
) noexcept nogil:
    """Write the moves that push nothing, for the lines that start at `base` plus each of `lows`."""
    cdef int low, high, ways, ahead = 1 << axis, behind = 8 << axis
    cdef int step = EAST if axis == 0 else NORTH_WEST if axis == 1 else NORTH_EAST
    while lows:
        low = base + lowest64(lows)
        lows &= lows - 1
        high = low + (length - 1) * step
        ways = open_ways[low] & open_ways[low + step] & open_ways[high]
        ways |= open_ways[high] & ahead | open_ways[low] & behind
        out = add_fan(out, low | axis << AXIS | length << LENGTH, ways)
    return out


cdef inline Move* add_axis(
    Move* out, Bits own, int axis, int step, const unsigned char* open_ways
) noexcept nogil:
    """Write the moves that push nothing, for the pairs and triples along an axis."""
    cdef Bits pairs = own & own >> step, triples = pairs & own >> 2 * step
    out = add_lines(out, <uint64_t>pairs, 0, axis, 2, open_ways)
    out = add_lines(out, <uint64_t>(pairs >> 64), 64, axis, 2, open_ways)
    out = add_lines(out, <uint64_t>triples, 0, axis, 3, open_ways)
    return add_lines(out, <uint64_t>(triples >> 64), 64, axis, 3, open_ways)


cdef inline Move* add_pushes(
    Move* out, const State* board, int way, int step, Bits blocked
) noexcept nogil:
    """Write the sumitos along one way whose last enemy marble does not land on `blocked`."""
    cdef Bits struck = board.foe & shift(board.own, step) & shift(board.own, 2 * step)
    cdef Bits alone = ~shift(blocked, -step), by_three, pair
    cdef int cell, axis = way % 3, line = axis << AXIS | way << WAY
    cdef int back = -step if step < 0 else 0
    if not struck:
        return out
    by_three = shift(board.own, 3 * step)
    pair = by_three & shift(board.foe & alone, -step)
    struck &= alone | pair
    while struck:
        cell = lowest(struck)
        struck &= struck - 1
        if alone & bit(cell):
            out[0] = line | 2 << LENGTH | 1 << PUSHED | (cell + back if back else cell - 2 * step)
            out += 1
        if by_three & bit(cell):
            out[0] = line | 3 << LENGTH | (cell + back if back else cell - 3 * step)
            out[0] |= (1 if alone & bit(cell) else 2) << PUSHED
            out += 1
    return out


cdef int generate(const State* board, Move* moves, Scope scope) noexcept nogil:
    """List the moves: every one, or only the ejections."""
    cdef Bits marbles = board.own, empty = (BOARD & ~board.own & ~board.foe) << NORTH_EAST
    cdef Bits blocked = BOARD if scope == LOUD_MOVES else board.own | board.foe
    cdef unsigned char open_ways[CELLS]
    cdef unsigned int near
    cdef int cell
    cdef Move* out = moves
    if scope == LOUD_MOVES and not board.foe & EDGE:
        return 0
    out = add_pushes(out, board, 0, EAST, blocked)
    out = add_pushes(out, board, 1, NORTH_WEST, blocked)
    out = add_pushes(out, board, 2, NORTH_EAST, blocked)
    out = add_pushes(out, board, 3, -EAST, blocked)
    out = add_pushes(out, board, 4, -NORTH_WEST, blocked)
    out = add_pushes(out, board, 5, -NORTH_EAST, blocked)
    if scope == LOUD_MOVES:
        return out - moves
    while marbles:
        cell = lowest(marbles)
        marbles &= marbles - 1
        # Bit 11 of `near` is the marble itself: gather its neighbours in the order of `WAYS`.
        near = <unsigned int>(empty >> cell)
        open_ways[cell] = (
            near >> 12 & 1 | near >> 20 & 6 | near >> 7 & 8 | near << 3 & 16 | near << 5 & 32
        )
        out = add_fan(out, cell | 1 << LENGTH, open_ways[cell])
    out = add_axis(out, board.own, 0, EAST, open_ways)
    out = add_axis(out, board.own, 1, NORTH_WEST, open_ways)
    out = add_axis(out, board.own, 2, NORTH_EAST, open_ways)
    return out - moves


cdef bint lost(const State* board) noexcept nogil:
    """Say whether the mover has lost six marbles or cannot move."""
    cdef Move moves[6 * MARBLES + 8]
    if board.foe_score == TO_WIN:
        return True
    if around(board.own) & BOARD & ~board.own & ~board.foe:
        return False
    return generate(board, moves, EVERY_MOVE) == 0


cdef inline Bits line_of(Move move) noexcept nogil:
    """Return the mover's marbles that a move names."""
    cdef int axis = WAYS[move >> AXIS & 3], length = move >> LENGTH & 3
    cdef uint64_t pattern = 1 | (length > 1) << axis | (length > 2) << 2 * axis
    return <Bits>pattern << (move & 127)


cdef bint allows(const State* board, Move move) noexcept nogil:
    """Say whether a move is legal."""
    cdef int _, way = WAYS[(move >> WAY & 7) % 6], pushed = move >> PUSHED
    cdef Bits line = line_of(move), ahead = shift(line, way) & ~line
    cdef Bits marbles = board.own | board.foe
    if not move >> LENGTH & 3 or line & ~board.own:
        return False
    for _ in range(pushed):
        if not ahead & board.foe:
            return False
        ahead = shift(ahead, way)
    return not ahead & marbles and (pushed or not ahead & ~BOARD)


cdef void play(const State* board, Move move, State* after) noexcept nogil:
    """Make a move, and turn the board to the other side."""
    cdef int way = WAYS[move >> WAY & 7]
    cdef Bits line = line_of(move), moved = shift(line, way)
    cdef Bits struck = moved & board.foe, landing = 0
    after[0] = State(
        board.foe, board.own ^ line ^ moved, board.tiles,
        board.foe_score, board.own_score, board.quiet + 1,
    )
    if struck:
        landing = shift(struck, (move >> PUSHED) * way) & BOARD
        after.own ^= struck ^ landing
        if not landing:
            after.foe_score += 1
            after.quiet = 0


cdef inline int advise "advise"(
    const State* board, const int32_t* logits, Scope scope, int breadth,
    Move* moves, Candidate* rated,
) noexcept nogil:
    """Look up each move's rating. Its second history slot ignores the shape of its line."""
    cdef int i, n = generate(board, moves, scope)
    for i in range(n):
        rated[i].rating = RATINGS[moves[i]]
        rated[i].slots[0] = moves[i]
        rated[i].slots[1] = moves[i] & (127 | 7 << WAY)
    return n


cdef inline uint64_t plane_of(Bits marbles) noexcept nogil:
    """Fold the marbles into one word: the last 16 cells fill the gaps between the first rows."""
    cdef uint64_t high = <uint64_t>(marbles >> 64), late = high & 0x300600
    cdef uint64_t folded = <uint64_t>marbles | (high ^ late) << 5 | late << 29
    return folded << 2 | folded >> 62  # So that the top bit is not a cell.


cdef list board_lines():
    """Return each line of the board as its cells' bits in a plane, lowest cell first."""
    lines = []
    for step in (EAST, NORTH_WEST, NORTH_EAST):
        for cell in range(CELLS):
            if ring(cell) <= RADIUS < ring(cell - step):
                lines.append([])
                while ring(cell) <= RADIUS:
                    lines[len(lines) - 1].append(lowest64(plane_of(bit(cell))))
                    cell += step
    return lines


cdef inline bint describe "describe"(const State* board, Features* features) noexcept nogil:
    """Copy out the marbles and the score."""
    features.planes[0], features.planes[1] = plane_of(board.own), plane_of(board.foe)
    features.bucket = TO_WIN * min(board.own_score, 5) + min(board.foe_score, 5)
    return True


cdef int bonds(const Bits* pieces) noexcept nogil:
    """Count the pairs of neighbours."""
    cdef Bits marbles = pieces[0]
    return (
        count(marbles & marbles >> EAST) + count(marbles & marbles >> NORTH_WEST)
        + count(marbles & marbles >> NORTH_EAST)
    )


cdef class Abalone(Game):
    """The game of Abalone."""

    def __init__(self, weights, *, portable=False):
        cdef Rules rules = Rules(
            generate, allows, play, lost, advise_portable, evaluate_portable, describe, NULL, bonds,
            repeats=True, has_loud_moves=True, lists_in_order=False, narrows=False,
        )
        if has_vectors() and not portable:
            rules.advise = advise_vector
            rules.evaluate = evaluate_vector
        self.set_up(rules, SHAPE, weights, board_lines())

    cdef bint is_valid(self, const State* board) noexcept:
        return (
            board.tiles == BOARD and count(board.own) <= MARBLES and count(board.foe) <= MARBLES
            and 0 <= board.own_score < TO_WIN and 0 <= board.foe_score <= TO_WIN
        )

    cdef str text(self, Move move):
        cdef int axis = WAYS[move >> AXIS & 3], way = WAYS[(move >> WAY & 7) % 6]
        cdef int low = move & 127, high = low + ((move >> LENGTH & 3) - 1) * axis
        if high != low and abs(way) != axis:
            return cell_name(low) + cell_name(high) + cell_name(low + way)
        cdef int rear = low if way > 0 else high
        return cell_name(rear) + cell_name(rear + way)
