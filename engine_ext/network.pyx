"""Loads the weights of an evaluation."""

from array import array

from libc.stdint cimport int16_t, int32_t
from libc.string cimport memcpy

from engine_ext.machine cimport allocate, deallocate

cdef enum:
    DENSE_LIMIT = 64     # With larger weights, the sums in `forward.h` could overflow.
    OUTPUT_LIMIT = 8191
    BIAS_LIMIT = 16777216
    ROW_LIMIT = 2047     # Of a weight that is added to others before a search begins.
    RING_PATTERNS = 256  # The middle block, less the pawn's own cell.
    CODE = 8             # The numbers that stand for a block's pattern.
    CODE_SHIFT = 8
    SEGMENT = 5          # The weights of a line are those of its runs of so many cells.
    SEGMENT_PATTERNS = 243
    SEGMENT_KINDS = 9


cdef bytes _flat(rows, int height, int width, int limit):
    """Return a matrix as C integers. Refuse the wrong shape, or a weight beyond a limit."""
    if len(rows) != height or any([len(row) != width for row in rows]):
        raise ValueError(f"expected {height} rows of {width} weights")
    weights = array("i")
    for row in rows:
        weights.fromlist(row)
    cdef bytes flat = weights.tobytes()
    cdef int at
    for at in range(height * width):
        if not -limit <= _ints(flat)[at] <= limit:
            raise ValueError(f"expected weights between -{limit} and {limit}")
    return flat


cdef inline const int* _ints(bytes flat) noexcept:
    return <const int*><const char*>flat


cdef _pack(Weight* packed, rows, int inputs, int units):
    """Keep a row for each input, so that a unit's weights for a group of inputs are adjacent."""
    cdef bytes weights = _flat(rows, inputs, units, DENSE_LIMIT)
    cdef int row, unit, at
    for row in range(inputs):
        for unit in range(units):
            at = (row // GROUP * units + unit) * GROUP + row % GROUP
            packed[at] = _ints(weights)[row * units + unit]


cdef void _add_row(int16_t* sums, bytes rows, int row, int width) noexcept:
    cdef const int* weights = _ints(rows) + row * width
    cdef int i
    for i in range(width):
        sums[i] += weights[i]


cdef _copy16(int16_t* zeros, rows, int height, int width):
    _add_row(zeros, _flat(rows, height, width, 32767), 0, height * width)


cdef _copy32(int32_t* copy, row, int width, int limit):
    cdef bytes weights = _flat([row], 1, width, limit)
    memcpy(copy, _ints(weights), len(weights))


cdef _load_windows(Layers* layers, int units, weights):
    """Add up the weights of each pattern of a window's rows, and work out those of its blocks."""
    cdef bytes cells = _flat(weights.cells, PLANE, units, ROW_LIMIT)
    cdef bytes rings = _flat(weights.patterns, RING_PATTERNS, units, ROW_LIMIT)
    cdef bytes codes = _flat(weights.codes, BLOCK_PATTERNS, CODE, ROW_LIMIT)
    cdef bytes blocks = _flat(weights.blocks, BLOCKS * CODE, units, ROW_LIMIT)
    cdef int row, block, pattern, i, j, total
    cdef const int* code
    cdef const int* columns
    cdef int16_t* sums = layers.cells
    for row in range(WINDOW_ROWS):
        for pattern in range(ROW_PATTERNS):
            for j in range(WINDOW_ROWS):
                if pattern >> j & 1:
                    _add_row(sums, cells, 8 * row + j, units)
            sums += units
    sums = layers.patterns
    for block in range(BLOCKS):
        for pattern in range(BLOCK_PATTERNS):
            code = _ints(codes) + pattern * CODE
            columns = _ints(blocks) + block * CODE * units
            for i in range(units):
                total = 1 << CODE_SHIFT - 1
                for j in range(CODE):
                    total += code[j] * columns[j * units + i]
                sums[i] = total >> CODE_SHIFT
            if block == BLOCKS // 2:
                _add_row(sums, rings, pattern & 15 | pattern >> 5 << 4, units)
            sums += units


cdef _load_lines(Layers* layers, int units, weights, list lines):
    """Add up the weights of the segments in each pattern of a line, and number those patterns."""
    cdef int by_cells = units - LINE_UNITS, cell, length, pattern, start, rest, seen, j, kind = 0
    cdef bytes cells = _flat(weights.cells, 2 * PLANE, by_cells, ROW_LIMIT)
    cdef bytes segments = _flat(
        weights.patterns, SEGMENT_KINDS * SEGMENT_PATTERNS, LINE_UNITS, ROW_LIMIT
    )
    cdef int16_t* sums = layers.patterns
    cdef int[SEGMENT_PATTERNS] backwards
    for cell in range(2 * PLANE):
        if cell % PLANE < PLANE - 1:
            _add_row(layers.cells + cell * units, cells, cell, by_cells)
    for pattern in range(SEGMENT_PATTERNS):
        rest, backwards[pattern] = pattern, 0
        for _ in range(SEGMENT):
            rest, backwards[pattern] = rest // 3, 3 * backwards[pattern] + rest % 3
    for length in range(SEGMENT, 10):
        for number, line in enumerate(lines):
            if len(line) == length:
                layers.lines[number] = sums
                for j, cell in enumerate(line):
                    layers.cells[cell * units + by_cells + number] = _power_of_3(j)
                    layers.cells[(PLANE + cell) * units + by_cells + number] = 2 * _power_of_3(j)
        for pattern in range(_power_of_3(length)):
            rest = pattern
            for start in range(length - SEGMENT + 1):
                j, seen = min(start, length - SEGMENT - start), rest % SEGMENT_PATTERNS
                seen = seen if j == start else backwards[seen]
                _add_row(sums, segments, (kind + j) * SEGMENT_PATTERNS + seen, LINE_UNITS)
                rest //= 3
            sums += LINE_UNITS
        kind += (length - SEGMENT) // 2 + 1


cdef int _power_of_3(int exponent) noexcept:
    return 3 * _power_of_3(exponent - 1) if exponent else 1


cdef class Network:
    """Weights in the form that `network.h` describes."""

    def __dealloc__(self):
        deallocate(self.layers, self.size)

    cdef load(self, Shape shape, weights, list lines):
        """Take a game's weights. With one view, `lines` has the bits of the board's lines."""
        cdef int units = shape.first, inputs = shape.views * units
        cdef size_t head = (sizeof(Layers) + 63) // 64 * 64
        cdef size_t cells = (2 * PLANE if lines else WINDOW_ROWS * ROW_PATTERNS) * units
        cdef size_t patterns = (
            LINE_PATTERNS * LINE_UNITS if lines else BLOCKS * BLOCK_PATTERNS * units
        )
        self.size = head + (cells + patterns) * sizeof(int16_t)
        cdef Layers* layers = <Layers*>allocate(self.size)
        if not layers:
            raise MemoryError
        self.layers, layers.cells = layers, <int16_t*>(<char*>layers + head)
        layers.patterns = layers.cells + cells
        if lines:
            _load_lines(layers, units, weights, lines)
        else:
            _load_windows(layers, units, weights)
        _copy16(layers.buckets, weights.buckets, shape.buckets, units)
        _copy16(layers.terms, weights.terms, shape.terms, units)
        _copy16(layers.direct, [weights.direct], 1, shape.terms)
        _pack(layers.second, weights.second, inputs, shape.second)
        _pack(layers.policy, weights.policy, inputs, shape.choices)
        _copy32(layers.second_bias, weights.second_bias, shape.second, BIAS_LIMIT)
        _copy32(layers.policy_bias, weights.policy_bias, shape.choices, BIAS_LIMIT)
        _copy32(layers.output, weights.output, shape.second, OUTPUT_LIMIT)
        _copy32(layers.bias, weights.bias, shape.buckets, BIAS_LIMIT)
