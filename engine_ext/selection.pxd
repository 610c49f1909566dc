# Picks the next move to search, as `selection.h` defines it.

from libc.stdint cimport int16_t


cdef extern from "selection.h" nogil:
    enum:
        LANES
        TAKEN

    int take_best(int16_t* priorities, int n, int* priority)
