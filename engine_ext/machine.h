/* All that depends on the system, the compiler or the processor. Instructions beyond the
   baseline are chosen at run time, so that one build runs anywhere.
   Needs GCC or Clang, for 128-bit integers. */
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef unsigned __int128 Bits;
/* Vectors that the operators act on lane by lane, at any address. */
typedef uint16_t Halves __attribute__((vector_size(32), aligned(2), may_alias));
typedef uint32_t Words __attribute__((vector_size(32), aligned(4), may_alias));

#define INLINE static inline __attribute__((always_inline))
#define FLATTEN __attribute__((flatten))
/* An unrolled loop. */
#define EACH(k, count) _Pragma("GCC unroll 16") for (int k = 0; k < (count); k++)
/* A loop that is not unrolled. */
#define LOOP(k, count) _Pragma("GCC unroll 1") for (int k = 0; k < (count); k++)

/* One instruction once inlined in a `VECTOR` function, and a library call on plain x86-64. */
static inline int count64(uint64_t bits) { return __builtin_popcountll(bits); }

static inline int count(Bits bits) { return count64((uint64_t)bits) + count64((uint64_t)(bits >> 64)); }

static inline int lowest64(uint64_t bits) { return __builtin_ctzll(bits); }

static inline int lowest(Bits bits) {
    uint64_t low = (uint64_t)bits;
    return lowest64(low ? low : (uint64_t)(bits >> 64)) + (low ? 0 : 64);
}

static inline Bits bit(int cell) { return (Bits)1 << cell; }

static inline uint64_t swap_bytes(uint64_t word) { return __builtin_bswap64(word); }

#ifdef __wasm__
#include "wide_wasm.h"

/* There is no prefetch, but nothing waits for a load whose value is not used. */
static inline void touch(const void *memory) { (void)*(const volatile char *)memory; }
#else
static inline void touch(const void *memory) { __builtin_prefetch(memory); }
#endif

/* Reads a flag that another thread may set. */
static inline int is_set(const unsigned char *flag) { return __atomic_load_n(flag, __ATOMIC_RELAXED); }

/* `allocate` returns zeros that start on a cache line, or NULL.
   Unlike `free`, `deallocate` gives the memory back to the system, except in WebAssembly. */
#ifdef _WIN32
#include <malloc.h>
#include <string.h>

static inline void *allocate(size_t size) {
    void *memory = _aligned_malloc(size, 64);
    return memory ? memset(memory, 0, size) : NULL;
}

static inline void deallocate(void *memory, size_t size) { _aligned_free(memory); }
#elif defined(__wasm__)
#include <stdlib.h>
#include <string.h>

static inline void *allocate(size_t size) {
    void *memory;
    return posix_memalign(&memory, 64, size) ? NULL : memset(memory, 0, size);
}

static inline void deallocate(void *memory, size_t size) { free(memory); }
#else
#include <sys/mman.h>

static inline void *allocate(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (memory == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

static inline void deallocate(void *memory, size_t size) {
    if (memory) munmap(memory, size);
}
#endif

/* A function marked `VECTOR` may be called only where `has_vectors` says so. */
#if defined(__x86_64__)
#include <cpuid.h>
#define HAS_AVX2 1
#define VECTOR_NAME "avx2"
#define VECTOR __attribute__((target("avx2,bmi,bmi2,popcnt")))

static inline int has_vectors(void) {
    const unsigned basic = bit_OSXSAVE | bit_AVX | bit_POPCNT, extended = bit_AVX2 | bit_BMI | bit_BMI2;
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) return 0;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & 6) != 6) return 0; /* The system does not save the wide registers. */
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & extended) == extended;
}
#elif defined(__aarch64__)
#define HAS_NEON 1
#define VECTOR_NAME "neon"
#define VECTOR
static inline int has_vectors(void) { return 1; }
#elif defined(__wasm_simd128__)
#define HAS_SIMD128 1
#define VECTOR_NAME "simd128"
#define VECTOR
static inline int has_vectors(void) { return 1; }
#else
#define VECTOR_NAME "portable"
#define VECTOR
static inline int has_vectors(void) { return 0; }
#endif
