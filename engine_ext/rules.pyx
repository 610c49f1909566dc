"""The part of a game that Python calls. Every position is checked here before C sees it."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from engine_ext.machine cimport CELLS, STRIDE, VECTOR_NAME, Bits, has_vectors, is_set
from engine_ext.network cimport Accumulator, Network, Shape

cdef enum:
    MAX_PERFT_DEPTH = 100

VECTOR_PATH = VECTOR_NAME.decode() if has_vectors() else "portable"


cdef str cell_name(int cell):
    """Return a cell's letter and digit."""
    return f"{chr(ord('a') + cell // STRIDE)}{cell % STRIDE + 1}"


cdef Bits _bits(number) except? 0:
    """Convert a Python integer to a bitboard."""
    if number < 0 or number >> CELLS:
        raise ValueError("not a bitboard")
    return <Bits>(<uint64_t>(number >> 64)) << 64 | <uint64_t>(number & 0xFFFFFFFFFFFFFFFF)


cdef uint64_t _perft(
    const Rules* rules, const State* board, int depth, const unsigned char* stop
) noexcept nogil:
    """Count the sequences of `depth` plies, the last from the length of the move list."""
    cdef Move moves[MAX_MOVES]
    cdef State after
    cdef uint64_t total = 0
    cdef int i, n = 0 if rules.lost(board) else rules.generate(board, moves, EVERY_MOVE)
    if depth == 1 or is_set(stop):
        return n
    for i in range(n):
        rules.play(board, moves[i], &after)
        total += _perft(rules, &after, depth - 1, stop)
    return total


cdef class Game:
    """A game's rules and evaluation. A `state` is the fields of a `State`, as a tuple."""

    def __init__(self):
        raise TypeError("use one of the games")

    cdef set_up(self, Rules rules, Shape shape, weights, list lines):
        """Take a game's functions and its weights."""
        self.rules = rules
        self.network = Network()
        self.network.load(shape, weights, lines)

    cdef State board(self, state) except *:
        """Convert a state, refusing one that the game's code could not handle."""
        cdef State board
        own, foe, tiles, board.own_score, board.foe_score, board.quiet = state
        board.own, board.foe, board.tiles = _bits(own), _bits(foe), _bits(tiles)
        if own & foe or (own | foe) & ~tiles or board.quiet < 0 or not self.is_valid(&board):
            raise ValueError("not a position of this game")
        return board

    cdef bint is_valid(self, const State* board) noexcept:
        """Say whether a board meets the game's own limits."""
        return False

    cdef str text(self, Move move):
        """Write a move in the game's notation."""
        raise NotImplementedError

    def legal_moves(self, state):
        """Return the text of every legal move."""
        cdef State board = self.board(state)
        cdef Move moves[MAX_MOVES]
        if self.rules.lost(&board):
            return []
        return [self.text(moves[i]) for i in range(self.rules.generate(&board, moves, EVERY_MOVE))]

    def evaluate(self, state):
        """Return the static evaluation for the side to move."""
        cdef State board = self.board(state)
        cdef Accumulator last
        memset(&last, 0, sizeof(last))
        return self.rules.evaluate(self.network.layers, &last, &board)

    def perft(self, state, int depth, bytearray stop not None):
        """Count the sequences of `depth` plies. The count is void once `stop[0]` is set."""
        cdef State board = self.board(state)
        cdef uint64_t total = 1
        if not 0 <= depth <= MAX_PERFT_DEPTH or not len(stop):
            raise ValueError("depth out of range, or no stop flag")
        held = memoryview(stop)  # So that no other thread can resize it.
        cdef const unsigned char* flag = stop
        if depth:
            with nogil:
                total = _perft(&self.rules, &board, depth, flag)
        held.release()
        return total
