/* What depends on the compiler or the processor. Instructions beyond plain x86-64 are chosen
   at run time, so that one build runs anywhere. Needs GCC or Clang, for 128-bit integers. */
#pragma once
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

typedef unsigned __int128 Bits;

#if defined(__x86_64__) && !defined(__POPCNT__) && !defined(BLOCUS_PORTABLE)
#define CHOOSE_POPCNT 1
static inline int popcnt(uint64_t bits) {
    __asm__ volatile("popcntq %0, %0" : "+r"(bits) : : "cc");
    return (int)bits;
}
#else
#define CHOOSE_POPCNT 0
#endif

static inline int count64(uint64_t bits) {
#if CHOOSE_POPCNT
    if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) return popcnt(bits);
#endif
    return __builtin_popcountll(bits);
}

static inline int count(Bits bits) {
    uint64_t low = (uint64_t)bits, high = (uint64_t)(bits >> 64);
#if CHOOSE_POPCNT
    if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) return popcnt(low) + popcnt(high);
#endif
    return __builtin_popcountll(low) + __builtin_popcountll(high);
}

static inline int lowest64(uint64_t bits) { return __builtin_ctzll(bits); }

static inline int lowest(Bits bits) {
    uint64_t low = (uint64_t)bits;
    return lowest64(low ? low : (uint64_t)(bits >> 64)) + (low ? 0 : 64);
}

static inline Bits bit(int cell) { return (Bits)1 << cell; }

static inline double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

/* Reads a flag that another thread may set. */
static inline int is_set(const unsigned char *flag) { return __atomic_load_n(flag, __ATOMIC_RELAXED); }

/* Allocates memory that starts on a cache line, or returns NULL. `free` releases it. */
static inline void *allocate_aligned(size_t size) {
    void *memory;
    return posix_memalign(&memory, 64, size) ? NULL : memory;
}

/* Calls `name##_avx2` where it can run, and `name##_portable` elsewhere. */
#if defined(__x86_64__) && !defined(BLOCUS_PORTABLE)
#define HAS_AVX2_PATH 1
#define FASTEST(name, ...) \
    (__builtin_cpu_supports("avx2") ? name##_avx2(__VA_ARGS__) : name##_portable(__VA_ARGS__))
#else
#define HAS_AVX2_PATH 0
#define FASTEST(name, ...) name##_portable(__VA_ARGS__)
#endif
