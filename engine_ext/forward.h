/* The network's inner loops, in portable C. Their vector versions give the same integers.
   The shape is a constant wherever they are inlined, so the loops unroll. */
#pragma once
#include <string.h>

#include "network.h"

enum { FIRST_SHIFT = 2, FIRST_CEILING = 127, SECOND_CEILING = 8191, OUTPUT_SHIFT = 7, POINT_SHIFT = 6 };

INLINE int clip(int value, int ceiling) { return value < 0 ? 0 : value > ceiling ? ceiling : value; }

/* Takes a cell out of a plane, or else the top bit, and returns its weights. */
INLINE const int16_t *take_cell(Shape shape, const Layers *net, int plane, uint64_t *cells) {
    size_t cell = lowest64(*cells | 1ULL << (PLANE - 1));
    *cells &= *cells - 1;
    return net->cells + (plane * PLANE + cell) * shape.first;
}

INLINE const int16_t *row_weights(Shape shape, const Layers *net, const Features *in, int plane, int row) {
    size_t pattern = (uint8_t)(in->planes[plane] >> 8 * row);
    return net->cells + ((plane * WINDOW_ROWS + row) * ROW_PATTERNS + pattern) * shape.first;
}

INLINE void first_portable(Shape shape, const Layers *net, Accumulator *last, const Features *in, uint8_t *out) {
    int16_t sums[MAX_FIRST];
    memcpy(sums, net->buckets + in->bucket * shape.first, shape.first * sizeof *sums);
    for (int plane = 0; plane < shape.planes && shape.incremental; plane++) {
        uint64_t come = in->planes[plane] & ~last->planes[plane], gone = last->planes[plane] & ~in->planes[plane];
        while (come | gone) {
            const int16_t *plus = take_cell(shape, net, plane, &come), *minus = take_cell(shape, net, plane, &gone);
            for (int i = 0; i < shape.first; i++) last->sums[i] += plus[i] - minus[i];
        }
        last->planes[plane] = in->planes[plane];
    }
    for (int i = 0; i < shape.first && shape.incremental; i++) sums[i] += last->sums[i];
    for (int plane = 0; plane < shape.planes && !shape.incremental; plane++)
        for (int row = 0; row < WINDOW_ROWS; row++) {
            const int16_t *weights = row_weights(shape, net, in, plane, row);
            for (int i = 0; i < shape.first; i++) sums[i] += weights[i];
        }
    for (int term = 0; term < shape.terms; term += TERM_GROUP) {
        const Weight *weights = net->terms + term * shape.first;
        for (int i = 0; i < shape.first; i++)
            EACH(k, TERM_GROUP) sums[i] += weights[TERM_GROUP * i + k] * in->terms[term + k];
    }
    for (int i = 0; i < shape.first; i++) out[i] = clip(sums[i] >> FIRST_SHIFT, FIRST_CEILING);
}

INLINE void dense_portable(int inputs, int units, const uint8_t *in, const Weight *weights, const int32_t *bias, int32_t *out) {
    memcpy(out, bias, units * sizeof *out);
    for (int i = 0; i < inputs; i += DENSE_GROUP)
        for (int j = 0; j < units; j++, weights += DENSE_GROUP)
            EACH(k, DENSE_GROUP) out[j] += in[i + k] * weights[k];
}

#if HAS_AVX2
#include "forward_avx2.h"
#elif HAS_NEON
#include "forward_neon.h"
#elif HAS_SIMD128
#include "forward_wasm.h"
#else
#define first_vector first_portable
#define dense_vector dense_portable
#endif

INLINE int score_of(Shape shape, const Layers *net, const Features *in, const int32_t *second) {
    int32_t learnt = 0, total = net->bias;
    for (int j = 0; j < shape.second; j++) learnt += clip(second[j], SECOND_CEILING) * net->output[j];
    for (int term = 0; term < shape.terms; term++) total += net->direct[term] * (int16_t)in->terms[term];
    total = (total + (learnt >> OUTPUT_SHIFT)) >> POINT_SHIFT;
    return clip(total + MAX_EVALUATION, 2 * MAX_EVALUATION) - MAX_EVALUATION;
}
