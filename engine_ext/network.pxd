# The evaluation's data, as `network.h` defines it.

from libc.stdint cimport int8_t, int16_t, int32_t, uint64_t


cdef extern from "network.h" nogil:
    enum:
        PLANE
        WINDOW_ROWS
        ROW_PATTERNS
        BLOCKS
        BLOCK_PATTERNS
        LINES
        LINE_UNITS
        LINE_PATTERNS
        GROUP

    ctypedef int8_t Weight  # Wider on some processors.

    ctypedef struct Shape:
        int terms, buckets, views, first, second, choices

    ctypedef struct Features:
        uint64_t planes[2]  # One bit a cell.
        int8_t terms[18]    # Small counts, such as exits or territory.
        int16_t bucket      # Selects the biases.

    ctypedef struct Accumulator:
        pass

    ctypedef struct Layers:
        int16_t* buckets
        int16_t* cells
        int16_t* patterns
        int16_t** lines
        int16_t* terms
        Weight* second
        Weight* policy
        int32_t* second_bias
        int32_t* policy_bias
        int32_t* output
        int16_t* direct
        int32_t* bias


cdef class Network:
    cdef Layers* layers
    cdef size_t size

    cdef load(self, Shape shape, weights, list lines)
