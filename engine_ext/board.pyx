"""A game in progress, with integer actions. `game/engine/board.py` is its public face."""

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcpy, memset

from engine_ext.alphabeta cimport QUIET_LIMIT
from engine_ext.machine cimport count, lowest64
from engine_ext.rules cimport EVERY_MOVE, MAX_MOVES, Game, Move, Rules, State

cdef enum:
    CODES = 65536
    MAX_WORDS = 128  # Enough for a bit for each action.
    EJECTIONS_TO_WIN = 6

# The order is that of the outcomes that a `History` is given.
cdef enum Ending:
    UNFINISHED, NO_MOVE, SIX_EJECTED, NO_PROGRESS, REPETITION


cdef class Actions:
    """The numbering of one board's moves, given their texts in order."""

    cdef Game game
    cdef uint16_t of_move[CODES]
    cdef tuple numbers  # Each action as a Python integer, so that listing them allocates none.
    cdef int words      # How many words hold a bit for each action.

    def __cinit__(self, Game game not None, texts):
        if len(texts) > 64 * MAX_WORDS:
            raise ValueError("too many actions")
        self.game, self.words = game, (len(texts) + 63) // 64
        self.numbers = tuple(range(len(texts)))
        by_text = dict(zip(texts, self.numbers))
        for move in range(CODES):
            self.of_move[move] = by_text.get(game.text(move), 0)

    cdef void mark(self, const Move* moves, int n, uint64_t* bits) noexcept nogil:
        """Set one bit for each move's action."""
        cdef int i
        memset(bits, 0, self.words * sizeof(uint64_t))
        for i in range(n):
            bits[self.of_move[moves[i]] >> 6] |= 1ULL << (self.of_move[moves[i]] & 63)

    cdef int find(self, const Move* moves, int n, int action) noexcept nogil:
        """Return an action's place among some moves, or -1."""
        cdef int i
        for i in range(n):
            if self.of_move[moves[i]] == action:
                return i
        return -1

    cdef Move ranked(self, const Move* moves, int n, int rank) noexcept nogil:
        """Return the move whose action is above exactly `rank` of the others."""
        cdef uint64_t bits[MAX_WORDS]
        cdef int _, word = 0
        if self.game.rules.lists_in_order:
            return moves[rank]
        self.mark(moves, n, bits)
        while count(bits[word]) <= rank:
            rank -= count(bits[word])
            word += 1
        for _ in range(rank):
            bits[word] &= bits[word] - 1
        return moves[self.find(moves, n, 64 * word + lowest64(bits[word]))]


cdef Ending ending_of(const Rules* rules, const State* last, Py_ssize_t earlier) noexcept nogil:
    """Judge a position as the referee does. So many `earlier` ones lie before it in memory."""
    cdef int back, seen = 0
    if rules.lost(last):
        return SIX_EJECTED if last.foe_score == EJECTIONS_TO_WIN else NO_MOVE
    if last.quiet >= QUIET_LIMIT:
        return NO_PROGRESS
    for back in range(4, min(last.quiet, earlier) + 1, 2):
        seen += last[-back].own == last.own and last[-back].foe == last.foe
    return REPETITION if seen >= 2 else UNFINISHED


cdef inline uint64_t next_random(uint64_t* seed) noexcept nogil:
    """Return SplitMix64's next number."""
    seed[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = (seed[0] ^ seed[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
    return mixed ^ mixed >> 31


cdef class History:
    """The positions of a game, played by actions.

    `outcomes[plies % 2][ending]` is what it returns for a game that ends after so many plies.
    """

    cdef Actions actions
    cdef object outcomes
    cdef const Rules* rules
    cdef State* states
    cdef Py_ssize_t plies, capacity
    cdef Ending ending

    def __cinit__(self, Actions actions not None, outcomes, state=None):
        self.actions, self.outcomes, self.rules = actions, outcomes, &actions.game.rules
        self.reserve(0)
        memset(self.states, 0, sizeof(State))
        self.ending = NO_MOVE
        if state is not None:
            self.states[0] = actions.game.board(state)
            self.ending = ending_of(self.rules, self.states, 0)

    def __dealloc__(self):
        PyMem_Free(self.states)

    cdef reserve(self, Py_ssize_t plies):
        """Make room for the positions of so many plies."""
        cdef void* moved
        if plies >= self.capacity:
            moved = PyMem_Realloc(self.states, (2 * plies + 16) * sizeof(State))
            if not moved:
                raise MemoryError
            self.states, self.capacity = <State*>moved, 2 * plies + 16

    cdef int generate(self, Move* moves) noexcept:
        """Write the legal moves, and return their number."""
        if self.ending != UNFINISHED:
            return 0
        return self.rules.generate(self.states + self.plies, moves, EVERY_MOVE)

    def legal_actions(self):
        """Return the legal actions in increasing order."""
        cdef Move moves[MAX_MOVES]
        cdef uint64_t bits[MAX_WORDS]
        cdef int word
        cdef list found = []
        self.actions.mark(moves, self.generate(moves), bits)
        for word in range(self.actions.words):
            while bits[word]:
                found.append(self.actions.numbers[64 * word + lowest64(bits[word])])
                bits[word] &= bits[word] - 1
        return found

    def push(self, int action):
        """Play an action if it is legal, and say whether it was."""
        cdef Move moves[MAX_MOVES]
        cdef int at = self.actions.find(moves, self.generate(moves), action)
        if at < 0:
            return False
        self.reserve(self.plies + 1)
        self.rules.play(self.states + self.plies, moves[at], self.states + self.plies + 1)
        self.plies += 1
        self.ending = ending_of(self.rules, self.states + self.plies, self.plies)
        return True

    def pop(self):
        """Take back the last action, if there is one."""
        if self.plies:
            self.plies -= 1
            self.ending = UNFINISHED

    def outcome(self):
        """Return how the game ended, if it has."""
        return self.outcomes[self.plies & 1][self.ending]

    def copy(self):
        """Return an independent copy."""
        cdef History twin = History(self.actions, self.outcomes)
        twin.reserve(self.plies)
        memcpy(twin.states, self.states, (self.plies + 1) * sizeof(State))
        twin.plies, twin.ending = self.plies, self.ending
        return twin

    def playout(self, uint64_t seed):
        """Return how random play would end. It works on a copy, without the GIL."""
        cdef State recent[QUIET_LIMIT + 1]  # The positions since the last irreversible move.
        cdef State after
        cdef Move moves[MAX_MOVES]
        cdef Py_ssize_t plies = self.plies, at = min(self.states[plies].quiet, plies)
        cdef Ending ending = self.ending
        cdef int n, rank
        memcpy(recent, self.states + plies - at, (at + 1) * sizeof(State))
        with nogil:
            while ending == UNFINISHED:
                n = self.rules.generate(recent + at, moves, EVERY_MOVE)
                rank = (next_random(&seed) >> 32) * n >> 32
                self.rules.play(recent + at, self.actions.ranked(moves, n, rank), &after)
                at = at + 1 if after.quiet else 0
                recent[at] = after
                plies += 1
                ending = ending_of(self.rules, recent + at, at)
        return self.outcomes[plies & 1][ending]
