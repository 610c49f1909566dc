"""Whole games between two searchers, for `tools/training/`. Python would double their cost."""

from libc.math cimport INFINITY
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memmove, memset

from engine_ext.alphabeta cimport MAX_PLY, QUIET_LIMIT, WIN, Worker, count_visits
from engine_ext.network cimport Accumulator, Features
from engine_ext.rules cimport (
    EVERY_MOVE, LIKELY_MOVES, MAX_MOVES, NO_MOVE, Game, Move, Rules, State, key_of
)
from engine_ext.search cimport Root, Searcher, deepen, list_moves

# How a game is played. `tools/training/selfplay.py` explains each field.
cdef struct Budget:
    uint64_t nodes, most_nodes
    int root_moves, resignation, lead

# One row of a game, as `tools/training/shards.py` declares it.
cdef struct Turn:
    uint64_t cells[6]
    uint8_t own_score, foe_score
    int16_t score
    uint16_t best
    uint8_t followed, last

# What the network is shown of a position, as `tools/training/samples.py` declares it.
cdef struct Sample:
    Features features
    uint64_t open     # The policy's choices that some move has, one bit each.
    uint8_t made[2]   # Those of the best move.
    int16_t score     # The evaluation.
    float target      # Left for the trainer.

cdef unsigned char NEVER = 0


cdef int think(Worker* worker, Root* root, const Budget* budget) noexcept nogil:
    """Deepen until a depth ends past the budget, and return the score of the best root move."""
    cdef int depth, score = 0
    worker.stop, worker.stopped, worker.deadline = &NEVER, False, INFINITY
    worker.nodes, worker.max_nodes, worker.selective = 0, budget.most_nodes, True
    root.wanted = 1
    for depth in range(1, MAX_PLY):
        deepen(worker, root, depth)
        score = root.moves[0].score
        if worker.stopped or worker.nodes >= budget.nodes or WIN - abs(score) <= depth:
            break
    return score


cdef bint is_drawn(const uint64_t* key, int quiet) noexcept nogil:
    """Say whether the game ends in a draw at the position that has the last key."""
    cdef int back, seen = 0
    if quiet >= QUIET_LIMIT:
        return True
    for back in range(4, quiet + 1, 2):
        seen += key[-back] == key[0]
    return seen >= 2


def play(Searcher first not None, Searcher second not None, state, Budget budget, detours):
    """Play a game of at most `len(detours)` plies, and return its rows and its winner.

    A detour of `None` plays the search's move, and a number the move of that rank, in a circle.
    The winner is 0 for `first`, 1 for `second`, or `None`.
    """
    cdef uint64_t keys[QUIET_LIMIT + 1]
    cdef State after, board = first.game.board(state)
    cdef Searcher mover
    cdef Turn turn
    cdef Move move = 0
    cdef int ply = 0, before
    cdef bint lost = first.game.rules.lost(&board)
    if type(first.game) is not type(second.game) or lost:
        raise ValueError("there is no game to play")
    rows, turn.score = bytearray(), 0
    memset(keys, 0, sizeof(keys))
    keys[QUIET_LIMIT] = key_of(&board)
    for ply, detour in enumerate(detours):
        mover = second if ply & 1 else first
        mover.root.board = board
        mover.table.memory.age += 1
        memcpy(mover.worker.keys, keys, sizeof(keys))
        count_visits(&mover.worker)
        list_moves(&mover.worker, &mover.root, LIKELY_MOVES)
        if detour is not None:
            move = mover.root.moves[detour % mover.root.size].line.moves[0]
        mover.root.size = min(mover.root.size, budget.root_moves)
        before, turn.score = -turn.score, think(&mover.worker, &mover.root, &budget)
        turn.best = mover.root.moves[0].line.moves[0]
        if detour is None or turn.score < budget.lead:
            move = turn.best
        memcpy(turn.cells, &board, sizeof(turn.cells))
        turn.own_score, turn.foe_score = board.own_score, board.foe_score
        mover.game.rules.play(&board, move, &after)
        board, lost = after, mover.game.rules.lost(&after)
        memmove(keys, keys + 1, sizeof(keys) - sizeof(uint64_t))
        keys[QUIET_LIMIT] = key_of(&board)
        turn.followed = move == turn.best
        lost |= turn.followed and min(before, turn.score) > budget.resignation
        turn.last = lost or is_drawn(keys + QUIET_LIMIT, board.quiet) or ply + 1 == len(detours)
        rows += (<char*>&turn)[:sizeof(Turn)]
        if turn.last:
            break
    return bytes(rows), ply & 1 if lost else None


cdef void classify(const Rules* rules, const State* board, Move best, Sample* sample) noexcept:
    """Note the policy's choices."""
    cdef Move moves[MAX_MOVES]
    cdef uint8_t choices[2 * MAX_MOVES]
    cdef int i, n = rules.generate(board, moves, EVERY_MOVE)
    rules.classify(board, moves, n, choices)
    for i in range(2 * n):
        sample.open |= 1ULL << choices[i]
    rules.classify(board, &best, 1, sample.made)


def describe(Game game not None, bytes rows not None):
    """Return a `Sample` for each row. A position that has no features gets bucket -1."""
    cdef Turn turn
    cdef State board
    cdef Sample sample
    cdef Accumulator last
    cdef size_t i, n = len(rows) // sizeof(Turn)
    described = bytearray(n * sizeof(Sample))
    memset(&last, 0, sizeof(last))
    for i in range(n):
        memcpy(&turn, <char*>rows + i * sizeof(Turn), sizeof(Turn))
        memcpy(&board, turn.cells, sizeof(turn.cells))
        board.own_score, board.foe_score = turn.own_score, turn.foe_score
        if not game.is_valid(&board):
            raise ValueError("not a position of this game")
        memset(&sample, 0, sizeof(Sample))
        sample.score = game.rules.evaluate(game.network.layers, &last, &board)
        if not game.rules.describe(&board, &sample.features):
            sample.features.bucket = -1
        elif game.rules.classify and turn.best != NO_MOVE:
            if not game.rules.allows(&board, turn.best):
                raise ValueError("not a move of its position")
            classify(&game.rules, &board, turn.best, &sample)
        memcpy(<char*>described + i * sizeof(Sample), &sample, sizeof(Sample))
    return described
