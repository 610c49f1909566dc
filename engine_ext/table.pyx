"""The memory of the transposition table."""

from libc.stdlib cimport free
from libc.string cimport memset

from engine_ext.machine cimport allocate_aligned

cdef enum:
    CACHE_LINE = 64


cdef class Table:
    """A transposition table of a size in megabytes."""

    def __cinit__(self, int megabytes):
        if megabytes < 1:
            raise ValueError("a table takes at least one megabyte")
        self.store.buckets = (<size_t>megabytes << 20) // CACHE_LINE
        self.store.entries = <Entry*>allocate_aligned(self.store.buckets * CACHE_LINE)
        if not self.store.entries:
            raise MemoryError(f"no room for a table of {megabytes} MB")
        self.clear()

    def __dealloc__(self):
        free(self.store.entries)

    def clear(self):
        """Forget everything. This also touches every page, so that no search pays for that."""
        with nogil:
            memset(self.store.entries, 0, self.store.buckets * CACHE_LINE)
        self.store.age = 0

    def begin_search(self, int threads):
        """Start a new search, whose findings will displace the earlier ones."""
        self.store.age += 1
        self.store.shared = threads > 1
