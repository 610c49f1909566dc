/* `forward.h`'s two loops for AVX2. */
#pragma once
#include <immintrin.h>

#define LOAD(array, part) _mm256_loadu_si256((const __m256i *)(array) + (part))
#define STORE(array, part, value) _mm256_storeu_si256((__m256i *)(array) + (part), value)

/* The first layer is summed this many units at a time, in four registers. */
enum { BLOCK = 64 };

VECTOR INLINE void first_vector(Shape shape, const Layers *net, Accumulator *last, const Features *in, uint8_t *out) {
    for (int at = 0; at < shape.first; at += BLOCK) {
        __m256i sums[4];
        if (shape.incremental) {
            uint64_t come[2], gone[2];
            EACH(k, 4) sums[k] = LOAD(last->sums + at, k);
            EACH(p, 2) come[p] = in->planes[p] & ~last->planes[p], gone[p] = last->planes[p] & ~in->planes[p];
            do { /* One loop for all four kinds of change: its end is mispredicted only once. */
                EACH(p, 2) {
                    const int16_t *plus = take_cell(shape, net, p, come + p) + at;
                    const int16_t *minus = take_cell(shape, net, p, gone + p) + at;
                    EACH(k, 4) sums[k] = _mm256_sub_epi16(_mm256_add_epi16(sums[k], LOAD(plus, k)), LOAD(minus, k));
                }
            } while (come[0] | gone[0] | come[1] | gone[1]);
            EACH(k, 4) STORE(last->sums + at, k, sums[k]);
        } else {
            EACH(k, 4) sums[k] = _mm256_setzero_si256();
            EACH(plane, shape.planes) EACH(row, WINDOW_ROWS) {
                const int16_t *weights = row_weights(shape, net, in, plane, row) + at;
                EACH(k, 4) sums[k] = _mm256_add_epi16(sums[k], LOAD(weights, k));
            }
        }
        EACH(k, 4) sums[k] = _mm256_add_epi16(sums[k], LOAD(net->buckets + in->bucket * shape.first + at, k));
        for (int term = 0; term < shape.terms; term += 2) {
            const __m256i pair = _mm256_set1_epi16(in->terms[term] | in->terms[term + 1] << 8);
            const int8_t *weights = net->terms + term * shape.first + 2 * at;
            EACH(k, 4) sums[k] = _mm256_add_epi16(sums[k], _mm256_maddubs_epi16(pair, LOAD(weights, k)));
        }
        EACH(k, 2) {
            __m256i bytes = _mm256_packs_epi16(_mm256_srai_epi16(sums[2 * k], FIRST_SHIFT), _mm256_srai_epi16(sums[2 * k + 1], FIRST_SHIFT));
            STORE(out + at, k, _mm256_permute4x64_epi64(_mm256_max_epi8(bytes, _mm256_setzero_si256()), 0xD8));
        }
    }
    if (shape.incremental) EACH(p, 2) last->planes[p] = in->planes[p];
}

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
