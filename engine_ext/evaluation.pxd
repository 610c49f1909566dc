# What `evaluation.h` compiles from a game's `describe` and `advise`.

from engine_ext.network cimport Accumulator, Layers, Shape
from engine_ext.rules cimport Candidate, Move, Scope, State


cdef extern from "evaluation.h" nogil:
    const Shape SHAPE

    int evaluate_vector(const Layers*, Accumulator*, const State*)
    int evaluate_portable(const Layers*, Accumulator*, const State*)
    int advise_vector(const Layers*, Accumulator*, const State*, Scope, int, Move*, Candidate*)
    int advise_portable(const Layers*, Accumulator*, const State*, Scope, int, Move*, Candidate*)
