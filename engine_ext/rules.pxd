# What a game supplies to the search.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from engine_ext.machine cimport Bits
from engine_ext.network cimport Accumulator, Features, Layers, Network, Shape

cdef enum:
    MAX_MOVES = 648       # Eight steps by eighty cells in Blocus, and room to write past the end.
    NO_MOVE = 0
    HISTORY_SLOTS = 65536
    LOUD = 15000          # The least rating of a move that wins material.
    BOUNDLESS = 100000    # A breadth that leaves no move out.

ctypedef uint16_t Move


cdef extern from "state.h" nogil:
    # A position, seen from the side to move.
    ctypedef struct State:
        Bits own, foe  # Pawns or marbles.
        Bits tiles     # The cells that can be stood on.
        int own_score, foe_score
        int quiet      # Plies since the last irreversible one.

    ctypedef struct Candidate:
        int rating         # In hundredths of the log-odds of being the best move.
        uint16_t slots[2]  # Where the move's record is kept in the history table.

    # Which moves to generate.
    ctypedef enum Scope:
        EVERY_MOVE
        DISTINCT_MOVES  # Only one of those that come to the same.
        LIKELY_MOVES    # Those that a selective search considers.
        LOUD_MOVES      # Those that win material.

cdef struct Rules:
    # Writes the moves of a position that is not lost, and returns their number.
    int (*generate)(const State* board, Move* moves, Scope scope) noexcept nogil
    # Checks a move that was generated for some other position. `NO_MOVE` is refused.
    bint (*allows)(const State* board, Move move) noexcept nogil
    void (*play)(const State* board, Move move, State* after) noexcept nogil
    bint (*lost)(const State* board) noexcept nogil
    # Generates moves with a guess at how good each is. It may leave out those rated more than
    # `breadth` below the best.
    int (*advise)(
        const Layers* layers, Accumulator* last, const State* board, Scope scope, int breadth,
        Move* moves, Candidate* rated,
    ) noexcept nogil
    # Judges a position that is not lost. It is fastest when `last` has just seen a similar one.
    int (*evaluate)(const Layers* layers, Accumulator* last, const State* board) noexcept nogil
    # Fills in the features, for training; false when there is nothing to judge yet.
    bint (*describe)(const State* board, Features* features) noexcept nogil
    # Writes the two outputs of the policy that rate each move, for training. Null without a policy.
    void (*classify)(const State* board, const Move* moves, int n, uint8_t* choices) noexcept nogil
    # Measures how tightly a side's pieces hold together. Null in a game that cannot be stalled.
    int (*bonds)(const Bits* pieces) noexcept nogil
    bint repeats  # Whether a position can recur, and so a game be drawn.
    bint has_loud_moves
    bint lists_in_order  # Whether `generate` lists moves in the order of their actions.
    bint narrows  # Whether `advise` does leave moves out.


cdef class Game:
    cdef Rules rules
    cdef Network network

    cdef set_up(self, Rules rules, Shape shape, weights, list lines)
    cdef State board(self, state) except *
    cdef bint is_valid(self, const State* board) noexcept
    cdef str text(self, Move move)


cdef str cell_name(int cell)


cdef inline uint64_t fold(uint64_t one, uint64_t other) noexcept nogil:
    """Mix two words through their 128-bit product."""
    cdef Bits product = <Bits>one * other
    return <uint64_t>product ^ <uint64_t>(product >> 64)


cdef inline uint64_t mix(Bits bits, uint64_t salt) noexcept nogil:
    """Reduce a bitboard to one word."""
    return fold(<uint64_t>bits ^ salt, <uint64_t>(bits >> 64) ^ salt * salt)


cdef inline uint64_t key_of(const State* board) noexcept nogil:
    """Hash a position. The side to move is implied by which pieces are `own`."""
    cdef uint64_t scores = board.own_score + 8 * board.foe_score
    return fold(
        mix(board.own, 0x9E3779B97F4A7C15ULL) + mix(board.tiles, 0xA0761D6478BD642FULL),
        mix(board.foe, 0xD6E8FEB86659FD93ULL) + scores,
    )
