/* The evaluation's inner loops, once in portable C and once for AVX2.
   `game/engine/twin/network.py` is the same arithmetic in Python. */
#pragma once
#include "machine.h"

enum { MAX_TERMS = 18, MAX_ROWS = 18, MAX_ROW_BITS = 9, MAX_BUCKETS = 36 };
enum { FIRST = 64, SECOND = 16, ONE = 256, CEILING = 4 * ONE };

typedef struct {
    int16_t terms[MAX_TERMS];
    uint16_t rows[MAX_ROWS];
    int bucket;
} Features;

typedef struct {
    int16_t term_weights[MAX_TERMS][FIRST];
    int16_t second[SECOND][FIRST];
    int16_t buckets[MAX_BUCKETS * FIRST];
    /* [row][pattern][FIRST]: the sum of the weights of the pattern's cells. */
    int16_t patterns[(MAX_ROWS << MAX_ROW_BITS) * FIRST];
    int32_t second_bias[SECOND], output[SECOND], direct[MAX_TERMS], bias;
    int terms, rows, row_bits;
} Layers;

static inline int clip(int value) { return value < 0 ? 0 : value > CEILING ? CEILING : value; }

static inline int forward_portable(const Layers *net, const Features *in) {
    int16_t first[FIRST];
    int32_t total = net->bias;
    for (int i = 0; i < FIRST; i++) first[i] = net->buckets[in->bucket * FIRST + i];
    for (int row = 0; row < net->rows; row++) {
        const int16_t *pattern = net->patterns + ((row << net->row_bits) + in->rows[row]) * FIRST;
        for (int i = 0; i < FIRST; i++) first[i] += pattern[i];
    }
    for (int term = 0; term < net->terms; term++) {
        total += net->direct[term] * in->terms[term];
        for (int i = 0; i < FIRST; i++) first[i] += net->term_weights[term][i] * in->terms[term];
    }
    for (int i = 0; i < FIRST; i++) first[i] = clip(first[i]);
    for (int j = 0; j < SECOND; j++) {
        int32_t sum = 0;
        for (int i = 0; i < FIRST; i++) sum += first[i] * net->second[j][i];
        total += clip((sum >> 8) + net->second_bias[j]) * net->output[j];
    }
    return total >> 8;
}

#if HAS_AVX2_PATH
#include <immintrin.h>

enum { PARTS = FIRST / 16 };
#define LOAD(array, part) _mm256_loadu_si256((const __m256i *)(array) + (part))

__attribute__((target("avx2"))) static int forward_avx2(const Layers *net, const Features *in) {
    const __m256i zero = _mm256_setzero_si256();
    __m256i first[PARTS], outputs = zero;
    int32_t total = net->bias;
    for (int k = 0; k < PARTS; k++) first[k] = LOAD(net->buckets + in->bucket * FIRST, k);
    const int16_t *patterns = net->patterns;
    const size_t row_size = (size_t)FIRST << net->row_bits;
    for (int row = 0; row < net->rows; row++, patterns += row_size) {
        const int16_t *pattern = patterns + (size_t)in->rows[row] * FIRST;
        for (int k = 0; k < PARTS; k++) first[k] = _mm256_add_epi16(first[k], LOAD(pattern, k));
    }
    for (int term = 0; term < net->terms; term++) {
        __m256i value = _mm256_set1_epi16(in->terms[term]);
        total += net->direct[term] * in->terms[term];
        for (int k = 0; k < PARTS; k++)
            first[k] = _mm256_add_epi16(first[k], _mm256_mullo_epi16(value, LOAD(net->term_weights[term], k)));
    }
    for (int k = 0; k < PARTS; k++)
        first[k] = _mm256_min_epi16(_mm256_max_epi16(first[k], zero), _mm256_set1_epi16(CEILING));
    for (int group = 0; group < SECOND / 8; group++) {
        __m256i units[8];
        for (int j = 0; j < 8; j++) {
            units[j] = zero;
            for (int k = 0; k < PARTS; k++)
                units[j] = _mm256_add_epi32(units[j], _mm256_madd_epi16(first[k], LOAD(net->second[8 * group + j], k)));
        }
        /* Sum eight vectors across their lanes, into the eight lanes of one. */
        __m256i low = _mm256_hadd_epi32(_mm256_hadd_epi32(units[0], units[1]), _mm256_hadd_epi32(units[2], units[3]));
        __m256i high = _mm256_hadd_epi32(_mm256_hadd_epi32(units[4], units[5]), _mm256_hadd_epi32(units[6], units[7]));
        __m256i sums = _mm256_add_epi32(_mm256_permute2x128_si256(low, high, 0x20), _mm256_permute2x128_si256(low, high, 0x31));
        sums = _mm256_add_epi32(_mm256_srai_epi32(sums, 8), LOAD(net->second_bias, group));
        sums = _mm256_min_epi32(_mm256_max_epi32(sums, zero), _mm256_set1_epi32(CEILING));
        outputs = _mm256_add_epi32(outputs, _mm256_mullo_epi32(sums, LOAD(net->output, group)));
    }
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(outputs), _mm256_extracti128_si256(outputs, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return (total + _mm_cvtsi128_si32(half) + _mm_extract_epi32(half, 1)) >> 8;
}
#endif

static inline int forward(const Layers *net, const Features *in) { return FASTEST(forward, net, in); }
