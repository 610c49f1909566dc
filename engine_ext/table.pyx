"""The memory of the transposition table."""

from libc.string cimport memset

from engine_ext.machine cimport allocate, deallocate

cdef enum:
    CACHE_LINE = 64


cdef class Transpositions:
    """A transposition table of a size in megabytes."""

    def __cinit__(self, int megabytes):
        if megabytes < 1:
            raise ValueError("a table takes at least one megabyte")
        self.memory.buckets = (<size_t>megabytes << 20) // CACHE_LINE
        self.memory.entries = <Entry*>allocate(self.memory.buckets * CACHE_LINE)
        if not self.memory.entries:
            raise MemoryError(f"no room for a table of {megabytes} MB")
        self.clear()

    def __dealloc__(self):
        deallocate(self.memory.entries, self.memory.buckets * CACHE_LINE)

    def clear(self):
        """Forget everything. This also touches every page, so that no search pays for that."""
        with nogil:
            memset(self.memory.entries, 0, self.memory.buckets * CACHE_LINE)
        self.memory.age = 0

    def begin_search(self, int threads, *, bint crowded=False):
        """Start a new search, whose findings will displace the earlier ones."""
        self.memory.age += 1
        self.memory.shared, self.memory.crowded = threads > 1, crowded
