"""Principal variation search with a transposition table, move ordering and optional pruning."""

from libc.math cimport log
from libc.stdint cimport int16_t, uint16_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset

from engine_ext.machine cimport is_set, now
from engine_ext.rules cimport (
    BOUNDLESS, DISTINCT_MOVES, LIKELY_MOVES, LOUD, LOUD_MOVES, MAX_MOVES, NO_MOVE,
    Candidate, Move, State, key_of,
)
from engine_ext.selection cimport LANES, TAKEN, take_best
from engine_ext.table cimport (
    AT_LEAST, AT_MOST, EXACT, Finding, claim, look_up, prefetch, release, remember
)

cdef enum:
    CLOCK_INTERVAL = 256   # Nodes between two looks at the clock: well under a millisecond.
    HISTORY_LIMIT = 8192
    SHARING_DEPTH = 3

cdef struct MoveList:
    int size
    Move moves[MAX_MOVES]
    Candidate rated[MAX_MOVES]
    int16_t priorities[MAX_MOVES]
    # By rank: each move's index, and how far its priority is below the best quiet move's.
    int16_t tried[MAX_MOVES]
    int16_t gaps[MAX_MOVES]

# An inner node.
cdef struct Node:
    const State* board
    int depth, ply, alpha, beta
    int standing  # The static evaluation, where pruning may use it, or else `-WIN`.
    Move best_move

cdef int[64] LOGS = [int(32 * log(max(n, 1))) for n in range(64)]


cdef inline bint visit(Worker* worker) noexcept nogil:
    """Count a node, and say whether the search may go on."""
    if worker.nodes >= worker.max_nodes or (
        worker.nodes % CLOCK_INTERVAL == 0 and (is_set(worker.stop) or now() >= worker.deadline)
    ):
        worker.stopped = True
    worker.nodes += not worker.stopped
    return not worker.stopped


cdef void count_visits(Worker* worker) noexcept nogil:
    cdef int back
    memset(worker.visits, 0, sizeof(worker.visits))
    for back in range(QUIET_LIMIT + 1):
        worker.visits[worker.keys[back] % VISIT_SLOTS] = 1


cdef inline bint is_drawn(const Worker* worker, const State* board, int ply) noexcept nogil:
    """Say whether a game is drawn. Within the line one repetition will do: it could go on."""
    cdef const uint64_t* key = worker.keys + QUIET_LIMIT + ply
    cdef int back, seen = 0
    if board.quiet >= QUIET_LIMIT:
        return True
    if not worker.visits[key[0] % VISIT_SLOTS]:
        return False
    for back in range(4, board.quiet + 1, 2):
        if key[-back] == key[0]:
            seen += 1
            if back < ply or seen == 2:
                return True
    return False


cdef inline int appraise(Worker* worker, const State* board, uint64_t key, int ply) noexcept nogil:
    """Return the static evaluation, from the cache if it is there, with any urge to attack."""
    cdef uint64_t* slot = worker.experience.evaluations + key % CACHE_SLOTS
    cdef uint64_t cached = slot[0]  # Read once, since another thread may write it.
    if (cached ^ key) >> 16:
        slot[0] = cached = key >> 16 << 16 | <uint16_t>worker.rules.evaluate(
            worker.layers, &worker.accumulators[min(ply, <int>MAX_PLY)], board
        )
    if not worker.urge:
        return <int16_t>cached
    if ply & 1:
        return <int16_t>cached - worker.urge * (worker.bonds - worker.rules.bonds(&board.own))
    return <int16_t>cached + worker.urge * (worker.bonds - worker.rules.bonds(&board.foe))


cdef int quiesce(
    Worker* worker, const State* board, uint64_t key, int ply, int alpha, int beta
) noexcept nogil:
    """Evaluate a leaf, once the moves that win material have been played out."""
    cdef Move moves[MAX_MOVES]
    cdef State after
    cdef int i, best = appraise(worker, board, key, ply)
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


cdef bint can_pass(Worker* worker, const State* board, int depth, int ply, int beta) noexcept nogil:
    """Say whether the mover would stay above beta even by giving up the turn."""
    cdef State after = State(board.foe, board.own, board.tiles, board.foe_score, board.own_score, 0)
    cdef int shallower = depth - 1 - worker.pruning.null_move - depth // 4
    worker.played[ply + 1] = NO_MOVE
    return -search(worker, &after, shallower, ply + 1, -beta, 1 - beta) >= beta


cdef void order(Worker* worker, const Node* node, int breadth, MoveList* todo) noexcept nogil:
    """List moves, rated by the game's guess, their history and, far from the leaves, the result."""
    cdef int i, rating, ply = node.ply
    cdef const int16_t* history = worker.experience.history[ply & 1]
    cdef const Pruning* pruning = &worker.pruning
    cdef Move killer = worker.killers[ply], reply = worker.replies[worker.played[ply] % REPLY_SLOTS]
    cdef Candidate* move
    cdef State after
    todo.size = worker.rules.advise(
        worker.layers, &worker.accumulators[ply], node.board,
        LIKELY_MOVES if worker.selective else DISTINCT_MOVES, breadth, todo.moves, todo.rated,
    )
    for i in range(todo.size if node.depth >= pruning.sort_depth else 0):
        if todo.rated[i].rating < LOUD and visit(worker):
            worker.rules.play(node.board, todo.moves[i], &after)
            rating = pruning.foresight * appraise(worker, &after, key_of(&after), ply + 1) // 100
            todo.rated[i].rating = max(-LOUD // 2, min(todo.rated[i].rating - rating, LOUD // 2))
    for i in range(todo.size):
        move = &todo.rated[i]
        rating = (history[move.slots[0]] + history[move.slots[1]]) * pruning.history >> 10
        rating += pruning.killer * (todo.moves[i] == killer)
        todo.priorities[i] = move.rating + rating + pruning.counter * (todo.moves[i] == reply)
    for i in range(LANES):
        todo.priorities[todo.size + i] = TAKEN


cdef inline void note_refutation(Worker* worker, Move move, int ply) noexcept nogil:
    """Remember a move that refuted a position, for its siblings and against the same last move."""
    worker.killers[ply] = worker.replies[worker.played[ply] % REPLY_SLOTS] = move


cdef inline void learn(
    Worker* worker, const MoveList* done, int n, int depth, int ply
) noexcept nogil:
    """Reward the last of the moves tried, which refuted the position, and blame the others."""
    cdef int16_t* entry
    cdef int i, slot, size = min(60 * depth * depth, 1500)
    note_refutation(worker, done.moves[done.tried[n - 1]], ply)
    for i in range(n):
        for slot in range(2):
            entry = &worker.experience.history[ply & 1][done.rated[done.tried[i]].slots[slot]]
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


cdef int reduction_for(const Worker* worker, int depth, int rank, int gap) noexcept nogil:
    if not worker.selective:
        return 0
    cdef int late = LOGS[min(depth, 63)] * LOGS[min(rank + 1, 63)] * worker.pruning.reduction
    return (late + 10 * gap * worker.pruning.doubt) // 102400


cdef void extend_line(Line* line, Move move, const Line* rest) noexcept nogil:
    line.moves[0] = move
    memcpy(line.moves + 1, rest.moves, rest.length * sizeof(Move))
    line.length = rest.length + 1


cdef int search_move(
    Worker* worker, const State* after, int depth, int ply, int alpha, int beta,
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
    Worker* worker, const State* board, int depth, int ply, int alpha, int beta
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
    worker.visits[key % VISIT_SLOTS] += 1
    cdef int score = expand(worker, board, key, depth, ply, alpha, beta)
    worker.visits[key % VISIT_SLOTS] -= 1
    return score


cdef int expand(
    Worker* worker, const State* board, uint64_t key, int depth, int ply, int alpha, int beta
) noexcept nogil:
    """Search an inner node, unless the table or the static evaluation already answers."""
    cdef const Pruning* pruning = &worker.pruning
    cdef bint principal = beta - alpha > 1
    cdef Node node = Node(board, depth, ply, alpha, beta, -WIN, NO_MOVE)
    cdef Finding found
    cdef int score, breadth = BOUNDLESS
    # The two kinds of search keep their findings apart.
    cdef uint64_t entry = key + worker.selective
    cdef bint tabled = depth >= pruning.table_depth
    if tabled:
        prefetch(worker.memory, entry)
    if worker.selective and not principal and abs(beta) < DECISIVE:
        node.standing = appraise(worker, board, key, ply)
        if node.standing - pruning.futility - pruning.futility_growth * (depth - 1) >= beta:
            return node.standing
    if tabled and look_up(worker.memory, entry, &found):
        node.best_move, score = found.move, from_root(found.score, ply)
        if not principal and settles(worker, &found, depth, score, alpha, beta):
            return score
    # A pass resets `quiet`, so two never follow each other.
    if pruning.null_move and depth >= 2 and node.standing >= beta and board.quiet:
        if can_pass(worker, board, depth, ply, beta):
            return beta

    if worker.selective:
        breadth = (pruning.breadth + pruning.breadth_growth * (depth - 1)) << principal
        if node.standing > -WIN:
            breadth = max(1, breadth - pruning.despair * max(0, alpha - node.standing) // 100)
            node.depth -= depth > 1 and node.standing + pruning.razor * (depth + 1) // 2 <= alpha
        node.depth -= node.best_move == NO_MOVE and depth >= pruning.blind_depth
    score = try_moves(worker, &node, breadth)
    # Before giving a position up, look for a defence among more moves.
    if worker.rules.narrows and score <= -DECISIVE and score < beta and breadth < pruning.rescue:
        score = try_moves(worker, &node, pruning.rescue)
    if tabled and not worker.stopped:
        found.move, found.score, found.depth = node.best_move, from_root(score, -ply), depth
        found.bound = AT_LEAST if score >= beta else AT_MOST if score <= alpha else EXACT
        remember(worker.memory, entry, found)
    return score


cdef int try_moves(Worker* worker, Node* node, int breadth) noexcept nogil:
    """Search the moves rated within `breadth` of the best, and note any that raises alpha."""
    cdef const Pruning* pruning = &worker.pruning
    cdef int depth = node.depth, ply = node.ply, alpha = node.alpha, beta = node.beta
    cdef MoveList todo
    cdef int16_t later[MAX_MOVES]
    cdef int taken = 0, postponed = 0, resumed = 0, top = LOUD
    cdef bint fresh, sharing = worker.memory.shared and depth >= SHARING_DEPTH
    cdef bint principal = beta - alpha > 1
    cdef State after
    cdef Move move, hint = node.best_move
    cdef int rank, score, reduction, best = -WIN, enough = MAX_MOVES
    if hint == NO_MOVE and (pruning.killer_first or not worker.selective):
        hint = worker.killers[ply]
    # The hint usually refutes the position, and then no move need be generated.
    if worker.rules.allows(node.board, hint):
        worker.played[ply + 1] = hint
        worker.rules.play(node.board, hint, &after)
        best = -search(worker, &after, depth - 1, ply + 1, -beta, -alpha)
        if best > alpha:
            alpha, node.best_move = best, hint
            extend_line(&worker.lines[ply], hint, &worker.lines[ply + 1])
        if best >= beta or worker.stopped:
            note_refutation(worker, hint, ply)
            return best
    else:
        hint = NO_MOVE
    order(worker, node, breadth, &todo)
    if worker.selective:
        enough = pruning.late_moves * (3 + depth * depth) // 40 + 1 << principal
    while True:
        fresh = taken < todo.size and (taken < enough or best <= -DECISIVE)
        if fresh:
            rank, todo.tried[taken] = taken, take_best(todo.priorities, todo.size, &score)
            top = score if top > LOUD * 3 // 4 else top
            todo.gaps[rank] = max(0, top - score)
            taken += 1
            if todo.gaps[rank] > breadth and best > -DECISIVE:
                enough = 0
                continue
        elif resumed < postponed:
            rank = later[resumed]
            resumed += 1
        else:
            return best
        move = todo.moves[todo.tried[rank]]
        if move == hint:
            continue
        reduction = 0
        if worker.selective and depth > 2 and todo.rated[todo.tried[rank]].rating < LOUD:
            reduction = max(0, reduction_for(worker, depth, rank, todo.gaps[rank]) - principal)
        worker.played[ply + 1] = move
        worker.rules.play(node.board, move, &after)
        # A move that another thread is searching is left for last, when the table will answer.
        if sharing and not claim(worker.memory, key_of(&after)) and fresh and best > -WIN:
            later[postponed] = rank
            postponed += 1
            continue
        score = search_move(worker, &after, depth, ply, alpha, beta, best == -WIN, reduction)
        if sharing:
            release(worker.memory, key_of(&after))
        if worker.stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, node.best_move = score, move
            extend_line(&worker.lines[ply], move, &worker.lines[ply + 1])
            if score >= beta:
                learn(worker, &todo, rank + 1, depth, ply)
                return best
