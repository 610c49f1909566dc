# Principal variation search, for any game. No Python object is touched in here.

from libc.stdint cimport int16_t, uint8_t, uint64_t

from engine_ext.network cimport Accumulator, Layers
from engine_ext.rules cimport HISTORY_SLOTS, State, Move, Rules
from engine_ext.table cimport Memory

cdef enum:
    WIN = 30000            # Less the number of plies to the end.
    DECISIVE = WIN - 1000
    MAX_PLY = 100
    CACHE_SLOTS = 32768
    VISIT_SLOTS = 2048
    REPLY_SLOTS = 4093
    QUIET_LIMIT = 200      # Plies without progress that draw the game.

# What a selective search skips. `game/engine/pruning.py` explains each field and gives its values.
cdef struct Pruning:
    int reduction, doubt, late_moves, breadth, breadth_growth, despair, rescue
    int futility, futility_growth, razor, null_move, aspiration
    int history, killer, counter, foresight
    int killer_first, sort_depth, table_depth, blind_depth, contempt, patience, urge, caution

cdef struct Line:
    int length
    Move moves[MAX_PLY]

# What threads share besides the table, and like it without a lock. With one history they rank
# moves alike, and so shorten them alike and can use each other's findings.
cdef struct Experience:
    int16_t history[2][HISTORY_SLOTS]
    uint64_t evaluations[CACHE_SLOTS]  # A key's high 48 bits, then its position's evaluation.

# One thread's search.
cdef struct Worker:
    const Rules* rules
    const Layers* layers
    Memory* memory
    Experience* experience
    Pruning pruning
    bint selective  # When false, the value is that of plain minimax to the same depth.
    int urge        # What the root's side gains for each of the other's bonds that it breaks,
    int bonds       # which are so many at the root.

    uint64_t nodes, max_nodes
    double deadline
    const unsigned char* stop
    bint stopped

    # Position keys: the game's up to the root, which is at `QUIET_LIMIT`, then the line's.
    uint64_t keys[QUIET_LIMIT + MAX_PLY + 1]
    uint8_t visits[VISIT_SLOTS]  # How many of those keys fall in each slot.
    Accumulator accumulators[MAX_PLY + 1]  # One a ply; quiescence may share the last.
    Move played[MAX_PLY + 1]     # The move that led to each ply.
    Move replies[REPLY_SLOTS]    # What last refuted a move.
    Line lines[MAX_PLY + 1]
    Move killers[MAX_PLY + 1]


# Return the value of a position for the side to move, or anything once `worker.stopped` is set.
cdef int search(
    Worker* worker, const State* board, int depth, int ply, int alpha, int beta
) noexcept nogil

# Search the move that led to `after`: with a null window first unless it is `first`, and
# `reduction` plies short unless that makes it look good.
cdef int search_move(
    Worker* worker, const State* after, int depth, int ply, int alpha, int beta,
    bint first, int reduction,
) noexcept nogil

# How many plies short to search the move that comes `rank`-th, rated `gap` below the best.
cdef int reduction_for(const Worker* worker, int depth, int rank, int gap) noexcept nogil

# Call this once `worker.keys` holds the game.
cdef void count_visits(Worker* worker) noexcept nogil

cdef void extend_line(Line* line, Move move, const Line* rest) noexcept nogil
