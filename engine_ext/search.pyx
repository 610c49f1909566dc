"""Iterative deepening over the root moves: the search as Python calls it."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from engine_ext.alphabeta cimport (
    DECISIVE, MAX_PLY, QUIET_LIMIT, WIN, Line, Worker, extend_line, reduction_for, search_move
)
from engine_ext.machine cimport now
from engine_ext.rules cimport (
    EVERY_MOVE, MAX_MOVES, ROOT_MOVES, Board, Candidate, Game, Move, key_of
)
from engine_ext.table cimport Table

cdef enum:
    ASPIRATION_DEPTH = 4
    ASPIRATION_WINDOW = 40

cdef struct RootMove:
    int score
    Line line

cdef struct Root:
    Board board
    RootMove moves[MAX_MOVES]  # Best first.
    int size
    int wanted  # How many of the best moves need an exact score.
    int scored  # How many have one at the current depth.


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
    cdef Board after
    cdef int rank, score, alpha
    root.scored = 0
    for rank in range(root.size):
        move = &root.moves[rank]
        alpha = root.moves[root.wanted - 1].score if root.scored == root.wanted else floor
        worker.rules.play(&root.board, move.line.moves[0], &after)
        score = search_move(
            worker, &after, depth, 0, alpha, beta, rank < root.wanted,
            max(0, reduction_for(worker, depth, rank) - 1),
        )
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
    """Search one depth, first in a narrow window around the last score where that is safe."""
    cdef int guess = root.moves[0].score, width = ASPIRATION_WINDOW
    if worker.selective and root.wanted == 1 and depth >= ASPIRATION_DEPTH:
        while abs(guess) + width < DECISIVE and width < 16 * ASPIRATION_WINDOW:
            search_root(worker, root, depth, guess - width, guess + width)
            if worker.stopped or (root.scored and root.moves[0].score < guess + width):
                return
            width *= 3
    search_root(worker, root, depth, -WIN, WIN)


cdef class Searcher:
    """One thread's search of one game. Several may share a table."""

    cdef Worker worker
    cdef Root root
    cdef Game game
    cdef Table table
    cdef const unsigned char[::1] stop

    def __cinit__(self, Game game not None, Table table not None, dict pruning not None):
        if game.network is None:
            raise ValueError("the game has no weights")
        self.game, self.table = game, table
        self.worker.rules, self.worker.layers = &game.rules, game.network.layers
        self.worker.store = &table.store
        self.worker.pruning = pruning

    @property
    def nodes(self):
        """The positions visited by the current or last search."""
        return self.worker.nodes

    def iterate(
        self, states, const unsigned char[::1] stop not None, *,
        int depth, uint64_t nodes, double seconds, int lines, bint selective, only,
    ):
        """Search the last of a game's states ever deeper, and as `Backend.search` describes.

        Each depth yields `(depth, lines, complete)`, and a line is `(score, moves)`.
        """
        cdef int reached
        cdef Move best
        if not len(stop):
            raise ValueError("no stop flag")
        self.stop = stop
        self.worker.stop, self.worker.stopped = &self.stop[0], False
        self.worker.nodes, self.worker.max_nodes = 0, nodes
        self.worker.deadline, self.worker.selective = now() + seconds, selective
        self.set_history(states)
        self.list_root_moves(only)
        if not self.root.size:
            return
        self.root.wanted = max(1, min(lines, self.root.size))
        yield 0, [(0, (self.game.text(self.root.moves[0].line.moves[0]),))], False
        for reached in range(1, min(depth, MAX_PLY - 1) + 1):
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
        cdef Board board
        cdef int back
        self.root.board = self.game.board(states[len(states) - 1])
        memset(self.worker.keys, 0, sizeof(self.worker.keys))
        for back in range(min(len(states), QUIET_LIMIT + 1)):
            board = self.game.board(states[len(states) - 1 - back])
            self.worker.keys[QUIET_LIMIT - back] = key_of(&board)

    cdef list_root_moves(self, only):
        """List the moves to choose from, likeliest first: those in `only` if it has any."""
        cdef Move moves[MAX_MOVES]
        cdef Candidate rated[MAX_MOVES]
        cdef RootMove* entry
        cdef int i, n = 0
        cdef bint narrow = self.worker.selective and not only
        if not self.game.rules.lost(&self.root.board):
            n = self.game.rules.generate(
                &self.root.board, moves, ROOT_MOVES if narrow else EVERY_MOVE
            )
        self.game.rules.rate(&self.root.board, moves, n, rated)
        self.root.size = 0
        for _, i in sorted([(-rated[i].rating, i) for i in range(n)]):
            if not only or self.game.text(moves[i]) in only:
                entry = &self.root.moves[self.root.size]
                entry.score, entry.line.length, entry.line.moves[0] = 0, 1, moves[i]
                self.root.size += 1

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
