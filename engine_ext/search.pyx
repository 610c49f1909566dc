"""Iterative deepening over the root moves: the search as Python calls it."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from engine_ext.alphabeta cimport (
    DECISIVE, MAX_PLY, QUIET_LIMIT, WIN,
    Line, Worker, count_visits, extend_line, reduction_for, search_move,
)
from engine_ext.machine cimport now
from engine_ext.rules cimport (
    BOUNDLESS, EVERY_MOVE, LIKELY_MOVES, MAX_MOVES, Candidate, Game, Move, Scope, State, key_of
)
from engine_ext.table cimport Transpositions, claim, release

cdef enum:
    ASPIRATION_DEPTH = 4


cdef void promote(RootMove* moves, int index, int ranked) noexcept nogil:
    """Move an entry to its place among the `ranked` first ones, keeping the others in order."""
    cdef RootMove moved = moves[index]
    while index > 0 and (index > ranked or moves[index - 1].score < moved.score):
        moves[index] = moves[index - 1]
        index -= 1
    moves[index] = moved


cdef void search_root(Worker* worker, Root* root, int depth, int floor, int beta) noexcept nogil:
    """Rank the moves that score above `floor`, until one reaches beta or the search is stopped."""
    cdef RootMove* move
    cdef State after
    cdef int turn, rank, score, alpha
    cdef bint sharing = worker.memory.shared
    root.scored = 0
    # A move that another thread is searching waits for a second round.
    for turn in range(root.size << sharing):
        rank = turn % root.size
        move = &root.moves[rank]
        if turn > rank and not move.postponed:
            continue
        alpha = root.moves[root.wanted - 1].score if root.scored == root.wanted else floor
        worker.played[1] = move.line.moves[0]
        worker.rules.play(&root.board, move.line.moves[0], &after)
        move.postponed = (
            sharing and not claim(worker.memory, key_of(&after)) and turn == rank >= root.wanted
        )
        if move.postponed:
            continue
        score = search_move(
            worker, &after, depth, 0, alpha, beta, rank < root.wanted,
            max(0, reduction_for(worker, depth, rank, 0) - 1),
        )
        if sharing:
            release(worker.memory, key_of(&after))
        if worker.stopped or (rank == 0 and score <= floor):
            return
        if score > alpha:
            move.score = score
            extend_line(&move.line, move.line.moves[0], &worker.lines[1])
            promote(root.moves, rank, root.scored)
            root.scored = min(root.scored + 1, root.wanted)
            if score >= beta:
                return


cdef void deepen(Worker* worker, Root* root, int depth) noexcept nogil:
    cdef int guess = root.moves[0].score, width = worker.pruning.aspiration
    if worker.selective and root.wanted == 1 and depth >= ASPIRATION_DEPTH:
        while abs(guess) + width < DECISIVE and width < 16 * worker.pruning.aspiration:
            search_root(worker, root, depth, guess - width, guess + width)
            if worker.stopped or (root.scored and root.moves[0].score < guess + width):
                return
            width *= 3
    search_root(worker, root, depth, -WIN, WIN)


cdef void list_moves(Worker* worker, Root* root, Scope scope) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef Candidate rated[MAX_MOVES]
    cdef int order[MAX_MOVES]
    cdef int i, at
    root.size = 0
    if not worker.rules.lost(&root.board):
        root.size = worker.rules.advise(
            worker.layers, worker.accumulators, &root.board, scope, BOUNDLESS, moves, rated
        )
    for i in range(root.size):
        at = i
        while at and rated[order[at - 1]].rating < rated[i].rating:
            order[at] = order[at - 1]
            at -= 1
        order[at] = i
    for i in range(root.size):
        root.moves[i].score, root.moves[i].line.length = 0, 1
        root.moves[i].line.moves[0] = moves[order[i]]


cdef class Searcher:
    """One thread's search of one game. Several may share a table, and a leader's experience."""

    def __cinit__(
        self, Game game not None, Transpositions table not None, dict pruning not None,
        Searcher leader=None,
    ):
        if game.network is None:
            raise ValueError("the game has no weights")
        self.game, self.table, self.leader = game, table, leader
        self.worker.experience = &self.experience if leader is None else leader.worker.experience
        self.worker.rules, self.worker.layers = &game.rules, game.network.layers
        self.worker.memory = &table.memory
        self.worker.pruning = pruning

    @property
    def nodes(self):
        """The positions visited by the current or last search."""
        return self.worker.nodes

    def prepare(
        self, states, bytearray stop not None, *,
        int depth, uint64_t nodes, double seconds, int lines, bint selective, only,
        bint pressing=False,
    ):
        """Get ready to search the last of a game's states, within the limits given."""
        self.root.size = 0
        if not len(stop):
            raise ValueError("no stop flag")
        self.stop, self.depth = memoryview(stop), min(depth, MAX_PLY - 1)
        self.worker.stop, self.worker.stopped = stop, False
        self.worker.nodes, self.worker.max_nodes = 0, nodes
        self.worker.deadline, self.worker.selective = now() + seconds, selective
        self.set_history(states)
        self.set_urge(pressing and selective)
        self.list_root_moves(only)
        self.root.wanted = max(1, min(lines, self.root.size))

    def assist(self):
        """Search without a word: all that this thread finds reaches the others by the table."""
        cdef int reached = 0
        with nogil:
            while self.root.size and reached < self.depth and not self.worker.stopped:
                reached += 1
                deepen(&self.worker, &self.root, reached)

    def iterate(self):
        """Search ever deeper, as `Backend.search` describes.

        Each depth yields `(depth, lines, complete)`, and a line is `(score, moves)`.
        """
        cdef int reached
        cdef Move best
        if not self.root.size:
            return
        yield 0, [(0, (self.game.text(self.root.moves[0].line.moves[0]),))], False
        for reached in range(1, self.depth + 1):
            best = self.root.moves[0].line.moves[0]
            with nogil:
                deepen(&self.worker, &self.root, reached)
            if not self.worker.stopped:
                yield reached, self.best_lines(self.root.scored), True
                continue
            if reached == 1 and self.root.scored:
                yield reached, self.best_lines(self.root.scored), False
            elif self.root.wanted == 1 and best != self.root.moves[0].line.moves[0]:
                yield reached, self.best_lines(1), False
            return

    cdef set_history(self, states):
        """Take the root, and the keys of the earlier positions that could recur."""
        cdef State board
        cdef int back
        self.root.board = self.game.board(states[len(states) - 1])
        memset(self.worker.keys, 0, sizeof(self.worker.keys))
        for back in range(min(len(states), QUIET_LIMIT + 1)):
            board = self.game.board(states[len(states) - 1 - back])
            self.worker.keys[QUIET_LIMIT - back] = key_of(&board)
        count_visits(&self.worker)

    cdef set_urge(self, bint pressing):
        """Grow keener to break the other side's formation as the game stays without progress."""
        cdef Worker* worker = &self.worker
        cdef const State* board = &self.root.board
        cdef int ramp = 2 * worker.pruning.patience, late = board.quiet - worker.pruning.patience
        worker.urge = 0
        if not (pressing and worker.rules.bonds and ramp > 0 and late > 0):
            return
        cdef int standing = worker.rules.evaluate(worker.layers, worker.accumulators, board)
        if standing > -worker.pruning.caution:
            worker.urge = worker.pruning.urge * min(late, ramp) // ramp
            worker.bonds = worker.rules.bonds(&board.foe)

    cdef list_root_moves(self, only):
        """List the moves to choose from, likeliest first: those in `only` if it has any."""
        cdef int i, kept = 0
        cdef bint narrow = self.worker.selective and not only
        list_moves(&self.worker, &self.root, LIKELY_MOVES if narrow else EVERY_MOVE)
        for i in range(self.root.size):
            if not only or self.game.text(self.root.moves[i].line.moves[0]) in only:
                self.root.moves[kept] = self.root.moves[i]
                kept += 1
        self.root.size = kept

    cdef list best_lines(self, int n):
        """Return the first `n` root moves with their scores and continuations."""
        cdef Line* line
        cdef int i, j
        lines = []
        for i in range(n):
            line = &self.root.moves[i].line
            texts = [self.game.text(line.moves[j]) for j in range(line.length)]
            lines.append((self.root.moves[i].score, tuple(texts)))
        return lines
