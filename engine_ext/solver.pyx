"""Solves every Blocus position on a set of cells at once, from the smaller subsets up."""

from libc.stdint cimport uint32_t, uint64_t
from posix.mman cimport MAP_ANON, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE, mmap, munmap


cdef extern from "solver.h" nogil:
    enum:
        MAX_CELLS

    void fill_rows(
        uint32_t* table, int cells, const uint32_t* neighbours, uint64_t first, uint64_t last
    )


cdef class Solver:
    """The table of one set of cells, given as each cell's bit mask of neighbours."""

    cdef uint32_t* table
    cdef uint32_t neighbours[32]
    cdef size_t size
    cdef int cells
    cdef readonly uint64_t filled, subsets

    def __cinit__(self, neighbours):
        self.cells = len(neighbours)
        if self.cells >= MAX_CELLS:
            raise ValueError("too many cells")
        for cell, mask in enumerate(neighbours):
            self.neighbours[cell] = mask
        self.subsets = <uint64_t>1 << self.cells
        # Unlike malloc, this gives the memory of each earlier table back to the system.
        self.size = (self.subsets * self.cells + 8) * sizeof(uint32_t)
        memory = mmap(NULL, self.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)
        if memory == MAP_FAILED:
            raise MemoryError(f"no room to solve {self.cells} cells")
        self.table = <uint32_t*>memory

    def __dealloc__(self):
        if self.table:
            munmap(self.table, self.size)

    def advance(self, uint32_t subsets):
        """Solve up to that many more subsets, so that the caller can stop between two calls."""
        cdef uint64_t last = min(self.filled + subsets, self.subsets)
        with nogil:
            fill_rows(self.table, self.cells, self.neighbours, self.filled, last)
        self.filled = last

    def losses(self, uint64_t subset, int mover):
        """Return the mask of the opponent's cells where a mover on a given cell loses."""
        if subset >= self.filled or not 0 <= mover < self.cells:
            raise IndexError("not solved")
        return self.table[subset * self.cells + mover]
