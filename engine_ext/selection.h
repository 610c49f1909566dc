/* Picks the next move to search. Most nodes try few of their moves, so none sorts them. */
#pragma once
#include "machine.h"
#if defined(__SSE2__)
#include <emmintrin.h>
#elif HAS_SIMD128
#include <wasm_simd128.h>
#endif

enum { LANES = 8, TAKEN = INT16_MIN };

/* Returns the index of the first greatest priority, stores that, and marks it taken.
   `LANES` taken entries must follow the last. */
static inline int take_best(int16_t *priorities, int n, int *priority) {
    int best = 0;
#if defined(__SSE2__)
    const __m128i *vectors = (const __m128i *)priorities;
    __m128i top = _mm_loadu_si128(vectors);
    for (int i = 1; i * LANES < n; i++) top = _mm_max_epi16(top, _mm_loadu_si128(vectors + i));
    top = _mm_max_epi16(top, _mm_shuffle_epi32(top, 0x4E));
    top = _mm_max_epi16(top, _mm_shuffle_epi32(top, 0xB1));
    top = _mm_max_epi16(top, _mm_or_si128(_mm_slli_epi32(top, 16), _mm_srli_epi32(top, 16)));
    uint64_t found = 0;
    for (; !found; best += found ? lowest64(found) / 2 : 4 * LANES)
        for (int i = 0; i < 4 && best + i * LANES < n; i++) {
            __m128i same = _mm_cmpeq_epi16(top, _mm_loadu_si128(vectors + best / LANES + i));
            found |= (uint64_t)_mm_movemask_epi8(same) << 16 * i;
        }
#elif HAS_SIMD128
    v128_t top = wasm_v128_load(priorities);
    for (int i = LANES; i < n; i += LANES) top = wasm_i16x8_max(top, wasm_v128_load(priorities + i));
    top = wasm_i16x8_max(top, wasm_i32x4_shuffle(top, top, 2, 3, 0, 1));
    top = wasm_i16x8_max(top, wasm_i32x4_shuffle(top, top, 1, 0, 3, 2));
    top = wasm_i16x8_max(top, wasm_i32x4_shl(top, 16) | wasm_u32x4_shr(top, 16));
    uint64_t found = 0;
    for (; !found; best += found ? lowest64(found) / 2 : 4 * LANES)
        for (int i = 0; i < 4 && best + i * LANES < n; i++) {
            v128_t same = wasm_i16x8_eq(top, wasm_v128_load(priorities + best + i * LANES));
            found |= (uint64_t)wasm_i8x16_bitmask(same) << 16 * i;
        }
#else
    for (int i = 1; i < n; i++) best = priorities[i] > priorities[best] ? i : best;
#endif
    *priority = priorities[best];
    priorities[best] = TAKEN;
    return best;
}
