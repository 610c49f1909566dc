# The transposition table. Threads share it without a lock: an entry keeps its key xor its
# data, so one that two threads wrote at once no longer matches any key.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from engine_ext.machine cimport Bits, touch

cdef enum:
    AT_LEAST = 1
    AT_MOST = 2
    EXACT = 3
    CLAIMS = 1024
    BUCKET = 4  # Entries in a cache line.

cdef struct Finding:
    uint16_t move
    int16_t score
    uint8_t depth, bound
    uint16_t age

cdef struct Entry:
    uint64_t check, data

cdef struct Memory:
    Entry* entries
    uint64_t buckets
    uint16_t age
    bint shared              # Whether several threads are searching.
    bint crowded             # Whether every claim fails, so that a test can postpone every move.
    uint64_t claims[CLAIMS]  # The positions that they are in the middle of. Only advice.


cdef class Transpositions:
    cdef Memory memory


cdef inline Entry* _bucket(const Memory* memory, uint64_t key) noexcept nogil:
    """Return the first of the entries where a key may be."""
    return memory.entries + BUCKET * <uint64_t>(<Bits>key * memory.buckets >> 64)


cdef inline void prefetch(const Memory* memory, uint64_t key) noexcept nogil:
    """Start fetching a key's entries from memory."""
    touch(_bucket(memory, key))


cdef inline bint look_up(const Memory* memory, uint64_t key, Finding* finding) noexcept nogil:
    """Fetch what is known of a position, and say whether there was anything."""
    cdef Entry* bucket = _bucket(memory, key)
    cdef Entry entry
    cdef int i
    for i in range(BUCKET):
        entry = bucket[i]
        if entry.check ^ entry.data == key:
            memcpy(finding, &entry.data, sizeof(Finding))
            return True
    return False


cdef inline void remember(Memory* memory, uint64_t key, Finding finding) noexcept nogil:
    """Keep a finding in place of the same position's, or else of the oldest and shallowest."""
    cdef Entry* bucket = _bucket(memory, key)
    cdef Finding old
    cdef uint64_t data
    cdef int i, worth, victim = 0, least = 1 << 30
    for i in range(BUCKET):
        if bucket[i].check ^ bucket[i].data == key:
            victim = i
            break
        memcpy(&old, &bucket[i].data, sizeof(Finding))
        worth = old.depth - 4 * <uint16_t>(memory.age - old.age)
        if worth < least:
            victim, least = i, worth
    finding.age = memory.age
    memcpy(&data, &finding, sizeof(Finding))
    bucket[victim] = Entry(key ^ data, data)


cdef inline bint claim(Memory* memory, uint64_t key) noexcept nogil:
    """Announce the search of a position, and say whether no other thread had."""
    if memory.claims[key % CLAIMS] == key or memory.crowded:
        return False
    memory.claims[key % CLAIMS] = key
    return True


cdef inline void release(Memory* memory, uint64_t key) noexcept nogil:
    """Withdraw a claim."""
    memory.claims[key % CLAIMS] = 0
