# What a game supplies to the search.

from libc.stdint cimport uint16_t, uint64_t

from engine_ext.machine cimport Bits
from engine_ext.network cimport Features, Layers, Network, Shape, forward

cdef enum:
    MAX_MOVES = 648       # Eight steps by eighty cells in Blocus, and room to write past the end.
    NO_MOVE = 0
    HISTORY_SLOTS = 65536
    LOUD = 15000          # The least rating of a move that wins material.
    MAX_EVALUATION = 9000

ctypedef uint16_t Move

# A position, seen from the side to move.
cdef struct Board:
    Bits own, foe  # Pawns or marbles.
    Bits tiles     # The cells that can be stood on.
    int own_score, foe_score
    int quiet      # Plies since the last irreversible one.

# Which moves to generate.
cdef enum Scope:
    EVERY_MOVE
    ROOT_MOVES    # Those that deserve a look at the root, or when all the inner ones lose.
    INNER_MOVES   # Those that deserve a look below it.
    LOUD_MOVES    # Those that win material.

cdef struct Candidate:
    int rating
    uint16_t slots[2]  # Where the move's record is kept in the history table.

cdef struct Rules:
    # Writes the moves of a position that is not lost, and returns their number.
    int (*generate)(const Board* board, Move* moves, Scope scope) noexcept nogil
    # Checks a move that was generated for some other position. `NO_MOVE` is refused.
    bint (*allows)(const Board* board, Move move) noexcept nogil
    void (*play)(const Board* board, Move move, Board* after) noexcept nogil
    bint (*lost)(const Board* board) noexcept nogil
    # Guesses how good each move is, without playing it.
    void (*rate)(const Board* board, const Move* moves, int n, Candidate* rated) noexcept nogil
    # Fills in the features; false when there is nothing to judge yet.
    bint (*describe)(const Board* board, Features* features) noexcept nogil
    bint repeats  # Whether a position can recur, and so a game be drawn.
    bint has_loud_moves
    bint narrows  # Whether `INNER_MOVES` leaves any move out.


cdef class Game:
    cdef Rules rules
    cdef Network network

    cdef set_up(self, Rules rules, Shape shape, weights)
    cdef Board board(self, state) except *
    cdef bint is_valid(self, const Board* board) noexcept
    cdef str text(self, Move move)


cdef str cell_name(int cell)


cdef inline int evaluate(
    const Rules* rules, const Layers* layers, const Board* board
) noexcept nogil:
    """Judge a position that is not lost, for the side to move."""
    cdef Features features
    if not rules.describe(board, &features):
        return 0
    return max(-MAX_EVALUATION, min(MAX_EVALUATION, forward(layers, &features)))


cdef inline uint64_t _fold(uint64_t one, uint64_t other) noexcept nogil:
    """Mix two words through their 128-bit product."""
    cdef Bits product = <Bits>one * other
    return <uint64_t>product ^ <uint64_t>(product >> 64)


cdef inline uint64_t _mix(Bits bits, uint64_t salt) noexcept nogil:
    """Reduce a bitboard to one word."""
    return _fold(<uint64_t>bits ^ salt, <uint64_t>(bits >> 64) ^ salt * salt)


cdef inline uint64_t key_of(const Board* board) noexcept nogil:
    """Hash a position. The side to move is implied by which pieces are `own`."""
    cdef uint64_t scores = board.own_score + 8 * board.foe_score
    return _fold(
        _mix(board.own, 0x9E3779B97F4A7C15ULL) + _mix(board.tiles, 0xA0761D6478BD642FULL),
        _mix(board.foe, 0xD6E8FEB86659FD93ULL) + scores,
    )
