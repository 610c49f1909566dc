# Bitboards, memory and the clock. A cell's number is 10 * letter + digit in every game.

from cpython.time cimport PyTime_PerfCounterRaw
from libc.stdint cimport uint64_t


cdef extern from "machine.h" nogil:
    # Really 128 bits wide. Build one with `bit`: `1 << cell` would be a 32-bit shift.
    ctypedef unsigned long long Bits

    const char* VECTOR_NAME

    Bits bit(int cell)
    int count(Bits bits)
    int lowest(Bits bits)
    int lowest64(uint64_t bits)
    uint64_t swap_bytes(uint64_t word)
    void* allocate(size_t size)
    void deallocate(void* memory, size_t size)
    void touch(const void* memory)
    bint is_set(const unsigned char* flag)
    bint has_vectors()

cdef enum:
    STRIDE = 10
    CELLS = 90


cdef inline double now() noexcept nogil:
    """Return the seconds on a clock that never goes back."""
    return 1e-9 * PyTime_PerfCounterRaw()
