"""Solves every Blocus position on a set of cells at once, from the smaller subsets up."""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from engine_ext.machine cimport allocate, deallocate, has_vectors, lowest64

from math import comb


cdef extern from "solver.h" nogil:
    enum:
        MAX_CELLS
        NARROW
        MARGIN

    ctypedef struct Cursor:
        uint32_t neighbours[32]
        uint64_t binomials[33][33]
        int size
        uint64_t rank
        int cells[33]

    void fill_portable(Cursor* at, const void* below, void* layer, uint64_t last)
    void fill_vector(Cursor* at, const void* below, void* layer, uint64_t last)

cdef bint VECTORS = has_vectors()


cdef class Layer:
    """The rows of all the subsets of one size, as `solver.h` lays them out."""

    cdef char* rows
    cdef size_t length
    cdef int width

    def __cinit__(self, size_t length, int width):
        cdef char* memory = <char*>allocate(length * width + 2 * MARGIN)
        if not memory:
            raise MemoryError("no room for the solver's table")
        self.rows, self.length, self.width = memory + MARGIN, length, width

    def __dealloc__(self):
        if self.rows:
            deallocate(self.rows - MARGIN, self.length * self.width + 2 * MARGIN)

    cdef Layer widened(self):
        """Return a copy of a narrow layer, in wide rows."""
        cdef Layer wide = Layer(self.length, sizeof(uint32_t))
        cdef size_t i
        with nogil:
            for i in range(self.length):
                (<uint32_t*>wide.rows)[i] = (<uint16_t*>self.rows)[i]
        return wide


cdef class Solver:
    """The table of one set of cells, given as each cell's bit mask of neighbours.

    The layers below `fewest` cells are dropped as soon as they have served.
    """

    cdef Cursor at
    cdef list layers
    cdef int cells, fewest
    cdef readonly uint64_t filled, subsets

    def __cinit__(self, neighbours, int fewest):
        self.cells, self.fewest = len(neighbours), fewest
        if self.cells > MAX_CELLS:
            raise ValueError("too many cells")
        for cell, mask in enumerate(neighbours):
            self.at.neighbours[cell] = mask
        for cell in range(self.cells + 1):
            for size in range(cell + 1):
                self.at.binomials[cell][size] = comb(cell, size)
        self.layers = [Layer(0, sizeof(uint16_t))]
        self.at.rank, self.filled, self.subsets = 1, 1, <uint64_t>1 << self.cells

    def advance(self, uint32_t subsets):
        """Solve up to that many more subsets, so that the caller can stop between two calls."""
        if self.filled == self.subsets:
            return
        if self.at.rank == self.at.binomials[self.cells][self.at.size]:
            self.begin_layer(self.at.size + 1)
        cdef Layer below = self.layers[self.at.size - 1], layer = self.layers[self.at.size]
        cdef uint64_t end = self.at.binomials[self.cells][self.at.size]
        cdef uint64_t last = min(self.at.rank + subsets, end)
        self.filled += last - self.at.rank
        with nogil:
            if VECTORS:
                fill_vector(&self.at, below.rows, layer.rows, last)
            else:
                fill_portable(&self.at, below.rows, layer.rows, last)

    cdef begin_layer(self, int size):
        """Make room for the subsets of the next size, and go to the first."""
        cdef int place, width = sizeof(uint16_t) if size <= NARROW else sizeof(uint32_t)
        if 0 <= size - 2 < self.fewest:
            self.layers[size - 2] = None
        if (<Layer>self.layers[size - 1]).width != width:
            self.layers[size - 1] = (<Layer>self.layers[size - 1]).widened()
        self.layers.append(Layer(size * self.at.binomials[self.cells][size], width))
        self.at.size, self.at.rank = size, 0
        for place in range(size):
            self.at.cells[place] = place

    def losses(self, uint64_t subset, int mover):
        """Return the mask of the opponent's cells where a mover on a given cell loses."""
        cdef int cells[32]
        cdef int i, size = 0, place = -1
        cdef uint64_t row, rank = 0
        if subset >= self.subsets or self.filled < self.subsets:
            raise IndexError("not solved")
        while subset:
            cells[size] = lowest64(subset)
            subset &= subset - 1
            place = size if cells[size] == mover else place
            rank += self.at.binomials[cells[size]][size + 1]
            size += 1
        cdef Layer layer = self.layers[size]
        if layer is None:
            raise IndexError("not kept")
        if place < 0:
            return 0
        rank = rank * size + place
        row = (<uint16_t*>layer.rows)[rank] if layer.width == 2 else (<uint32_t*>layer.rows)[rank]
        for i in range(size):
            subset |= (row >> i & 1) << cells[i]
        return subset
