/* `forward.h`'s dense layer for AVX2. */
#pragma once
#include <immintrin.h>

#define LOAD(array, part) _mm256_loadu_si256((const __m256i *)(array) + (part))
#define STORE(array, part, value) _mm256_storeu_si256((__m256i *)(array) + (part), value)

VECTOR INLINE void dense_vector(int inputs, int units, const uint8_t *in, const int8_t *weights, const int32_t *bias, int32_t *out) {
    const __m256i ones = _mm256_set1_epi16(1);
    __m256i sums[MAX_CHOICES / 8];
    EACH(k, units / 8) sums[k] = LOAD(bias, k);
    /* No weight exceeds 64, so eight inputs can be summed in 16 bits before they are widened. */
    for (int i = 0; i < inputs; i += 8, weights += 8 * units) {
        int32_t fours[2];
        EACH(half, 2) memcpy(fours + half, in + i + 4 * half, 4);
        const __m256i low = _mm256_set1_epi32(fours[0]), high = _mm256_set1_epi32(fours[1]);
        EACH(k, units / 8) {
            __m256i both = _mm256_add_epi16(_mm256_maddubs_epi16(low, LOAD(weights, k)), _mm256_maddubs_epi16(high, LOAD(weights + 4 * units, k)));
            sums[k] = _mm256_add_epi32(sums[k], _mm256_madd_epi16(both, ones));
        }
    }
    EACH(k, units / 8) STORE(out, k, sums[k]);
}
