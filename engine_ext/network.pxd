# The evaluation: a weighted sum of a game's terms, plus a small integer network.

from libc.stdint cimport int16_t, int32_t, uint16_t


cdef extern from "network.h" nogil:
    enum:
        FIRST
        SECOND

    ctypedef struct Features:
        int16_t terms[18]  # Counts, such as territory or cohesion.
        uint16_t rows[18]  # Rows of cells, one bit a cell.
        int bucket         # Selects the first layer's bias.

    ctypedef struct Layers:
        int terms, rows, row_bits
        int16_t* buckets
        int16_t* patterns
        int16_t term_weights[18][64]
        int16_t second[16][64]
        int32_t second_bias[16]
        int32_t output[16]
        int32_t direct[18]
        int32_t bias

    int forward(const Layers* layers, const Features* features)


cdef struct Shape:
    int terms, rows, row_bits, buckets


cdef class Network:
    cdef Layers* layers

    cdef load(self, Shape shape, weights)
