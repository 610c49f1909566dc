# Blocus with one pawn: how long can it last if a cell is condemned before each of its steps?

from engine_ext.machine cimport Bits

cdef enum:
    RACE_BUCKETS = 8192
    RACE_WAYS = 4

# Why a pawn lasts so many steps, or does not. It holds on any board that fits it.
cdef struct Reason:
    Bits cells  # If it lasts, those that it needs. If not, those that it or its hunter may use.
    Bits walls  # If it does not last, the cells that must be gone.
    Bits pawn
    int steps
    bint lasts

cdef struct Races:
    Reason reasons[RACE_BUCKETS][RACE_WAYS]


# Say whether a pawn, to move, can make a number of steps.
cdef bint run(Races* races, Bits pawn, Bits tiles, int steps, Reason* why) noexcept nogil

# The same, with the hunter to move.
cdef bint hunt(Races* races, Bits pawn, Bits tiles, int steps, Reason* why) noexcept nogil
