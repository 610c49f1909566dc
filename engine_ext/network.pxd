# The evaluation's data, as `network.h` defines it.

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint64_t


cdef extern from "network.h" nogil:
    enum:
        PLANE
        WINDOW_ROWS
        ROW_PATTERNS
        TERM_GROUP
        DENSE_GROUP

    ctypedef int8_t Weight  # Wider on some processors.

    ctypedef struct Shape:
        int terms, planes, buckets, first, second, choices
        bint incremental

    ctypedef struct Features:
        uint64_t planes[4]  # One bit a cell.
        uint8_t terms[24]   # Counts below 128, such as territory or cohesion.
        int bucket          # Selects the first layer's bias.

    ctypedef struct Accumulator:
        pass

    ctypedef struct Layers:
        int16_t* buckets
        int16_t* cells
        Weight* terms
        Weight* second
        Weight* policy
        int32_t* second_bias
        int32_t* policy_bias
        int32_t* output
        int16_t* direct
        int32_t bias


cdef class Network:
    cdef Layers* layers
    cdef size_t size

    cdef load(self, Shape shape, weights)
