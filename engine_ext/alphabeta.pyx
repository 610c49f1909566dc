"""Principal variation search with a transposition table, move ordering and optional pruning."""

from libc.math cimport log
from libc.stdint cimport int16_t, uint16_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from engine_ext.machine cimport is_set, now
from engine_ext.rules cimport (
    EVERY_MOVE, INNER_MOVES, LOUD, LOUD_MOVES, MAX_MOVES, NO_MOVE, ROOT_MOVES,
    Board, Candidate, Move, Scope, evaluate, key_of,
)
from engine_ext.table cimport (
    AT_LEAST, AT_MOST, EXACT, Finding, claim, look_up, prefetch, release, remember
)


cdef extern from "selection.h" nogil:
    enum:
        LANES
        TAKEN

    int take_best(int16_t* priorities, int n)

cdef enum:
    CLOCK_INTERVAL = 256   # Nodes between two looks at the clock: well under a millisecond.
    HISTORY_LIMIT = 8192
    HISTORY_SHIFT = 4      # Brings history scores to the scale of the games' ratings.
    KILLER_BONUS = 600
    FUTILITY_DEPTH = 4
    LATE_MOVE_DEPTH = 4
    SHARING_DEPTH = 3

cdef struct MoveList:
    int size
    Move moves[MAX_MOVES]
    Candidate rated[MAX_MOVES]
    int16_t priorities[MAX_MOVES]

cdef int[64] LOGS = [int(32 * log(max(n, 1))) for n in range(64)]


cdef inline bint visit(Worker* worker) noexcept nogil:
    """Count a node, and say whether the search may go on."""
    if worker.nodes >= worker.max_nodes or (
        worker.nodes % CLOCK_INTERVAL == 0 and (is_set(worker.stop) or now() >= worker.deadline)
    ):
        worker.stopped = True
    worker.nodes += not worker.stopped
    return not worker.stopped


cdef inline bint is_drawn(const Worker* worker, const Board* board, int ply) noexcept nogil:
    """Say whether a game is drawn. Within the line one repetition will do: it could go on."""
    cdef const uint64_t* key = worker.keys + QUIET_LIMIT + ply
    cdef int back, seen = 0
    if board.quiet >= QUIET_LIMIT:
        return True
    for back in range(4, board.quiet + 1, 2):
        if key[-back] == key[0]:
            seen += 1
            if back < ply or seen == 2:
                return True
    return False


cdef inline int appraise(Worker* worker, const Board* board, uint64_t key) noexcept nogil:
    """Return the static evaluation, from the cache if it is there."""
    cdef uint64_t* slot = worker.evaluations + key % CACHE_SLOTS
    if (slot[0] ^ key) >> 16:
        slot[0] = key >> 16 << 16 | <uint16_t>evaluate(worker.rules, worker.layers, board)
    return <int16_t>slot[0]


cdef int quiesce(
    Worker* worker, const Board* board, uint64_t key, int ply, int alpha, int beta
) noexcept nogil:
    """Evaluate a leaf, once the moves that win material have been played out."""
    cdef Move moves[MAX_MOVES]
    cdef Board after
    cdef int i, best = appraise(worker, board, key)
    if not (worker.selective and worker.rules.has_loud_moves) or best >= beta:
        return best
    for i in range(worker.rules.generate(board, moves, LOUD_MOVES)):
        if best >= beta or not visit(worker):
            break
        worker.rules.play(board, moves[i], &after)
        if worker.rules.lost(&after):
            return WIN - ply - 1
        best = max(best, -quiesce(worker, &after, key_of(&after), ply + 1, -beta, -alpha))
    return best


cdef bint can_pass(Worker* worker, const Board* board, int depth, int ply, int beta) noexcept nogil:
    """Say whether the mover would stay above beta even by giving up the turn."""
    cdef Board after = Board(board.foe, board.own, board.tiles, board.foe_score, board.own_score, 0)
    cdef int shallower = depth - 1 - worker.pruning.null_move - depth // 4
    return -search(worker, &after, shallower, ply + 1, -beta, 1 - beta) >= beta


cdef void order(
    Worker* worker, const Board* board, int depth, int ply, MoveList* todo
) noexcept nogil:
    """Rate moves by the game's own guess, their history and, far from the leaves, their result."""
    cdef const int16_t* history = worker.history[ply & 1]
    cdef Move killer = worker.killers[ply]
    cdef Candidate* move
    cdef Board after
    cdef int i, rating
    worker.rules.rate(board, todo.moves, todo.size, todo.rated)
    for i in range(todo.size if depth >= worker.pruning.sort_depth else 0):
        if todo.rated[i].rating < LOUD and visit(worker):
            worker.rules.play(board, todo.moves[i], &after)
            rating = -4 * appraise(worker, &after, key_of(&after))
            todo.rated[i].rating = max(-LOUD // 2, min(rating, LOUD // 2))
    for i in range(todo.size):
        move = &todo.rated[i]
        rating = move.rating + ((history[move.slots[0]] + history[move.slots[1]]) >> HISTORY_SHIFT)
        todo.priorities[i] = rating + KILLER_BONUS * (todo.moves[i] == killer)
    for i in range(LANES):
        todo.priorities[todo.size + i] = TAKEN


cdef inline void learn(
    Worker* worker, const MoveList* done, const int* tried, int n, int depth, int ply
) noexcept nogil:
    """Reward the last of the moves tried, which refuted the position, and blame the others."""
    cdef int16_t* entry
    cdef int i, slot, size = min(60 * depth * depth, 1500)
    worker.killers[ply] = done.moves[tried[n - 1]]
    for i in range(n):
        for slot in range(2):
            entry = &worker.history[ply & 1][done.rated[tried[i]].slots[slot]]
            entry[0] += (size if i == n - 1 else -size) - entry[0] * size // HISTORY_LIMIT


cdef inline int from_root(int score, int ply) noexcept nogil:
    """Recount a win's distance from `ply` plies earlier. The table counts from each position."""
    return score - ply if score > DECISIVE else score + ply if score < -DECISIVE else score


cdef inline bint settles(
    const Worker* worker, const Finding* found, int depth, int score, int alpha, int beta
) noexcept nogil:
    """Say whether a finding makes a search needless."""
    if worker.selective:
        if found.depth < depth:
            return False
    # A deeper result, or one that a repetition shaped, would differ from plain minimax.
    elif found.depth != depth or worker.rules.repeats:
        return False
    return found.bound & AT_LEAST and score >= beta or found.bound & AT_MOST and score <= alpha


cdef int reduction_for(const Worker* worker, int depth, int rank) noexcept nogil:
    if not worker.selective:
        return 0
    return LOGS[min(depth, 63)] * LOGS[min(rank + 1, 63)] * worker.pruning.reduction // 102400


cdef void extend_line(Line* line, Move move, const Line* rest) noexcept nogil:
    line.moves[0] = move
    memcpy(line.moves + 1, rest.moves, rest.length * sizeof(Move))
    line.length = rest.length + 1


cdef int search_move(
    Worker* worker, const Board* after, int depth, int ply, int alpha, int beta,
    bint first, int reduction,
) noexcept nogil:
    cdef int score
    if not first and depth > 1:
        reduction = min(reduction, depth - 2)
        score = -search(worker, after, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha)
        if score > alpha and reduction > 0:
            score = -search(worker, after, depth - 1, ply + 1, -alpha - 1, -alpha)
        if score <= alpha or score >= beta:
            return score
    return -search(worker, after, depth - 1, ply + 1, -beta, -alpha)


cdef int search(
    Worker* worker, const Board* board, int depth, int ply, int alpha, int beta
) noexcept nogil:
    worker.lines[ply].length = 0
    if not visit(worker):
        return 0
    if worker.rules.lost(board):
        return ply - WIN
    cdef uint64_t key = key_of(board)
    worker.keys[QUIET_LIMIT + ply] = key
    if worker.rules.repeats and is_drawn(worker, board, ply):
        return worker.selective * (worker.pruning.contempt if ply & 1 else -worker.pruning.contempt)
    if depth <= 0:
        return quiesce(worker, board, key, ply, alpha, beta)
    if alpha >= WIN - ply - 1:
        return WIN - ply - 1
    if beta <= ply + 2 - WIN:
        return ply + 2 - WIN
    return expand(worker, board, key, depth, ply, alpha, beta)


cdef int expand(
    Worker* worker, const Board* board, uint64_t key, int depth, int ply, int alpha, int beta
) noexcept nogil:
    """Search an inner node, unless the table or the static evaluation already answers."""
    cdef const Pruning* pruning = &worker.pruning
    cdef bint principal = beta - alpha > 1
    cdef Finding found
    cdef Move hint = NO_MOVE
    cdef Scope scope = INNER_MOVES if worker.selective and worker.rules.narrows else EVERY_MOVE
    cdef int score, standing = -WIN
    # The two kinds of search keep their findings apart.
    cdef uint64_t entry = key + worker.selective
    # Next to the leaves, fetching an entry from memory costs more than it saves.
    cdef bint tabled = depth > 1
    if tabled:
        prefetch(worker.store, entry)
    if worker.selective and not principal and abs(beta) < DECISIVE:
        standing = appraise(worker, board, key)
        if depth <= FUTILITY_DEPTH and standing - pruning.futility * depth >= beta:
            return standing
    if tabled and look_up(worker.store, entry, &found):
        hint, score = found.move, from_root(found.score, ply)
        if not principal and settles(worker, &found, depth, score, alpha, beta):
            return score
    # A pass resets `quiet`, so two never follow each other.
    if pruning.null_move and depth >= 2 and standing >= beta and board.quiet:
        if can_pass(worker, board, depth, ply, beta):
            return beta

    found.move = hint
    score = try_moves(worker, board, scope, depth, ply, alpha, beta, &found.move)
    # Before giving a position up, look for a defence among more moves.
    if scope == INNER_MOVES and score <= -DECISIVE and score < beta and not worker.stopped:
        score = try_moves(worker, board, ROOT_MOVES, depth, ply, alpha, beta, &found.move)
    if tabled and not worker.stopped:
        found.score, found.depth = from_root(score, -ply), depth
        found.bound = AT_LEAST if score >= beta else AT_MOST if score <= alpha else EXACT
        remember(worker.store, entry, found)
    return score


cdef int try_moves(
    Worker* worker, const Board* board, Scope scope, int depth, int ply, int alpha, int beta,
    Move* best_move,
) noexcept nogil:
    """Search the moves, `best_move` first, and replace it with any that raises alpha."""
    cdef MoveList todo
    cdef int tried[MAX_MOVES]
    cdef int later[MAX_MOVES]
    cdef int taken = 0, postponed = 0, resumed = 0
    cdef bint fresh, sharing = worker.store.shared and depth >= SHARING_DEPTH
    cdef Board after
    cdef Move move
    cdef Move hint = best_move[0] if best_move[0] != NO_MOVE else worker.killers[ply]
    cdef bint principal = beta - alpha > 1
    cdef int rank, score, reduction = 0, best = -WIN, enough = MAX_MOVES
    # The hint usually refutes the position, and then no move need be generated.
    if worker.rules.allows(board, hint):
        worker.rules.play(board, hint, &after)
        best = -search(worker, &after, depth - 1, ply + 1, -beta, -alpha)
        if best > alpha:
            alpha, best_move[0] = best, hint
            extend_line(&worker.lines[ply], hint, &worker.lines[ply + 1])
        if best >= beta or worker.stopped:
            worker.killers[ply] = hint
            return best
    else:
        hint = NO_MOVE
    todo.size = worker.rules.generate(board, todo.moves, scope)
    order(worker, board, depth, ply, &todo)
    if worker.selective and not principal and depth <= LATE_MOVE_DEPTH:
        enough = worker.pruning.late_moves * (3 + depth * depth) // 4
    while True:
        fresh = taken < todo.size and (taken < enough or best <= -DECISIVE)
        if fresh:
            rank, tried[taken] = taken, take_best(todo.priorities, todo.size)
            taken += 1
        elif resumed < postponed:
            rank = later[resumed]
            resumed += 1
        else:
            return best
        move = todo.moves[tried[rank]]
        if move == hint:
            continue
        if depth > 2 and todo.rated[tried[rank]].rating < LOUD:
            reduction = max(0, reduction_for(worker, depth, rank) - principal)
        worker.rules.play(board, move, &after)
        # A move that another thread is searching is left for last, when the table will answer.
        if sharing and not claim(worker.store, key_of(&after)) and fresh and best > -WIN:
            later[postponed] = rank
            postponed += 1
            continue
        score = search_move(worker, &after, depth, ply, alpha, beta, best == -WIN, reduction)
        if sharing:
            release(worker.store, key_of(&after))
        if worker.stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move[0] = score, move
            extend_line(&worker.lines[ply], move, &worker.lines[ply + 1])
            if score >= beta:
                learn(worker, &todo, tried, rank + 1, depth, ply)
                return best
