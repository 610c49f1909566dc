# The root of a search.

from engine_ext.alphabeta cimport Experience, Line, Worker
from engine_ext.rules cimport MAX_MOVES, State, Game, Scope
from engine_ext.table cimport Transpositions

cdef struct RootMove:
    int score
    Line line
    bint postponed

cdef struct Root:
    State board
    RootMove moves[MAX_MOVES]  # Best first.
    int size
    int wanted  # How many of the best moves need an exact score.
    int scored  # How many have one at the current depth.


# Search one depth, first in a narrow window around the last score where that is safe.
cdef void deepen(Worker* worker, Root* root, int depth) noexcept nogil

# List the root's moves within a scope, likeliest first.
cdef void list_moves(Worker* worker, Root* root, Scope scope) noexcept nogil


cdef class Searcher:
    cdef Searcher leader
    cdef Experience experience
    cdef Worker worker
    cdef Root root
    cdef Game game
    cdef Transpositions table
    cdef int depth
    cdef object stop  # A view of the flag, which keeps it in place.

    cdef set_history(self, states)
    cdef set_urge(self, bint pressing)
    cdef list_root_moves(self, only)
    cdef list best_lines(self, int n)
