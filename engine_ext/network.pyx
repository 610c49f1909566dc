"""Loads the weights of an evaluation."""

from array import array

from libc.stdint cimport int16_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from engine_ext.machine cimport allocate_aligned, lowest64


cdef int16_t[::1] _matrix(rows, int height, int width):
    """Flatten a matrix, refusing one of the wrong shape."""
    if len(rows) != height or any([len(row) != width for row in rows]):
        raise ValueError(f"expected {height} rows of {width} weights")
    return array("h", [weight for row in rows for weight in row])


cdef class Network:
    """Weights in the form that `forward` reads."""

    def __cinit__(self):
        self.layers = <Layers*>allocate_aligned(sizeof(Layers))
        if not self.layers:
            raise MemoryError

    def __dealloc__(self):
        free(self.layers)

    cdef load(self, Shape shape, weights):
        """Take the weights of a game whose features have the given shape."""
        cdef Layers* layers = self.layers
        cdef int16_t[::1] cells = _matrix(weights.cells, shape.rows * shape.row_bits, FIRST)
        cdef int16_t[::1] terms = _matrix(weights.terms, shape.terms, FIRST)
        cdef int16_t[::1] second = _matrix(weights.second, SECOND, FIRST)
        cdef int16_t[::1] buckets = _matrix(weights.buckets, shape.buckets, FIRST)
        cdef int row, pattern, at, rest, cell, i
        memset(layers, 0, sizeof(Layers))
        memcpy(layers.buckets, &buckets[0], buckets.shape[0] * sizeof(int16_t))
        memcpy(layers.term_weights, &terms[0], terms.shape[0] * sizeof(int16_t))
        memcpy(layers.second, &second[0], second.shape[0] * sizeof(int16_t))
        layers.terms, layers.rows, layers.row_bits = shape.terms, shape.rows, shape.row_bits
        for row in range(shape.rows):
            for pattern in range(1, 1 << shape.row_bits):
                at = FIRST * ((row << shape.row_bits) + pattern)
                rest = FIRST * ((row << shape.row_bits) + (pattern & (pattern - 1)))
                cell = FIRST * (row * shape.row_bits + lowest64(pattern))
                for i in range(FIRST):
                    layers.patterns[at + i] = layers.patterns[rest + i] + cells[cell + i]
        for i, weight in zip(range(shape.terms), weights.direct, strict=True):
            layers.direct[i] = weight
        layers.second_bias = weights.second_bias
        layers.output = weights.output
        layers.bias = weights.bias
