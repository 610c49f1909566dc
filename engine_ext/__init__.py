"""The native engine: bitboards, move generation, evaluation, search and solver, in Cython."""
