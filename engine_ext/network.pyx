"""Loads the weights of an evaluation."""

from libc.stdint cimport int16_t, int32_t

from engine_ext.machine cimport allocate, deallocate, lowest64

cdef enum:
    DENSE_LIMIT = 64     # With larger weights, the sums in `forward.h` could overflow.
    OUTPUT_LIMIT = 8191
    BIAS_LIMIT = 16777216


cdef list _flat(rows, int height, int width, int limit):
    """Flatten a matrix, refusing one of the wrong shape or with a weight beyond a limit."""
    if len(rows) != height or any([len(row) != width for row in rows]):
        raise ValueError(f"expected {height} rows of {width} weights")
    weights = [weight for row in rows for weight in row]
    if weights and max(max(weights), -min(weights)) > limit:
        raise ValueError(f"expected weights between -{limit} and {limit}")
    return weights


cdef _pack(Weight* packed, rows, int inputs, int units, int group, int limit):
    """Keep a row for each input, so that a unit's weights for a group of inputs are adjacent."""
    cdef int at
    for at, weight in enumerate(_flat(rows, inputs, units, limit)):
        packed[(at // units // group * units + at % units) * group + at // units % group] = weight


cdef _copy16(int16_t* copy, list weights):
    cdef int at
    for at, weight in enumerate(weights):
        copy[at] = weight


cdef _copy32(int32_t* copy, list weights):
    cdef int at
    for at, weight in enumerate(weights):
        copy[at] = weight


cdef _sum_patterns(int16_t* sums, list cells, Shape shape):
    """Add up the weights of the cells in each pattern of each row of each window."""
    cdef int row, pattern, cell, rest, i
    for row in range(shape.planes * WINDOW_ROWS):
        for pattern in range(1, ROW_PATTERNS):
            rest = pattern & (pattern - 1)
            if rest:
                for i in range(shape.first):
                    sums[pattern * shape.first + i] = (
                        sums[rest * shape.first + i] + sums[(pattern - rest) * shape.first + i]
                    )
            else:
                cell = row // WINDOW_ROWS * PLANE + row % WINDOW_ROWS * 8 + lowest64(pattern)
                _copy16(
                    sums + pattern * shape.first, cells[cell * shape.first:(cell + 1) * shape.first]
                )
        sums += ROW_PATTERNS * shape.first


cdef class Network:
    """Weights in the form that `forward.h` reads."""

    def __dealloc__(self):
        deallocate(self.layers, self.size)

    cdef load(self, Shape shape, weights):
        """Take the weights of a game whose network has the given shape."""
        cdef int rows = shape.planes * (PLANE if shape.incremental else WINDOW_ROWS * ROW_PATTERNS)
        cdef size_t head = (sizeof(Layers) + 63) // 64 * 64
        self.size = head + rows * shape.first * sizeof(int16_t)
        cdef Layers* layers = <Layers*>allocate(self.size)
        if not layers:
            raise MemoryError
        self.layers, layers.cells = layers, <int16_t*>(<char*>layers + head)

        cells = _flat(weights.cells, shape.planes * PLANE, shape.first, 32767)
        if not shape.incremental:
            _sum_patterns(layers.cells, cells, shape)
        elif any(weights.cells[PLANE - 1]) or any(weights.cells[2 * PLANE - 1]):
            raise ValueError("expected no weights for the top bit of a plane")
        else:
            _copy16(layers.cells, cells)
        _copy16(layers.buckets, _flat(weights.buckets, shape.buckets, shape.first, 32767))
        _pack(layers.terms, weights.terms, shape.terms, shape.first, TERM_GROUP, 127)
        _pack(layers.second, weights.second, shape.first, shape.second, DENSE_GROUP, DENSE_LIMIT)
        _pack(layers.policy, weights.policy, shape.first, shape.choices, DENSE_GROUP, DENSE_LIMIT)
        _copy32(layers.second_bias, _flat([weights.second_bias], 1, shape.second, BIAS_LIMIT))
        _copy32(layers.policy_bias, _flat([weights.policy_bias], 1, shape.choices, BIAS_LIMIT))
        _copy32(layers.output, _flat([weights.output], 1, shape.second, OUTPUT_LIMIT))
        _copy16(layers.direct, _flat([weights.direct], 1, shape.terms, 32767))
        _copy32(&layers.bias, _flat([[weights.bias]], 1, 1, BIAS_LIMIT))
