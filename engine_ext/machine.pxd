# Bitboards and the clock. A cell's number is 10 * letter + digit in every game.

from libc.stdint cimport uint64_t


cdef extern from "machine.h" nogil:
    # Really 128 bits wide. Build one with `bit`: `1 << cell` would be a 32-bit shift.
    ctypedef unsigned long long Bits

    Bits bit(int cell)
    int count(Bits bits)
    int count64(uint64_t bits)
    int lowest(Bits bits)
    int lowest64(uint64_t bits)
    void* allocate_aligned(size_t size)
    void touch "__builtin_prefetch"(const void* memory)
    double now()
    bint is_set(const unsigned char* flag)

cdef enum:
    STRIDE = 10
    CELLS = 90
