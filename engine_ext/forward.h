/* The network's later layers, in portable C. Their vector versions give the same integers. */
#pragma once
#include <string.h>

#include "network.h"

enum { SECOND_CEILING = 8191, OUTPUT_SHIFT = 7, POINT_SHIFT = 6 };

INLINE int clip(int value, int ceiling) { return value < 0 ? 0 : value > ceiling ? ceiling : value; }

INLINE void dense_portable(int inputs, int units, const uint8_t *in, const Weight *weights, const int32_t *bias, int32_t *out) {
    memcpy(out, bias, units * sizeof *out);
    for (int i = 0; i < inputs; i += GROUP)
        for (int j = 0; j < units; j++, weights += GROUP)
            EACH(k, GROUP) out[j] += in[i + k] * weights[k];
}

#if HAS_AVX2
#include "forward_avx2.h"
#elif HAS_NEON
#include "forward_neon.h"
#elif HAS_SIMD128
#include "forward_wasm.h"
#else
#define dense_vector dense_portable
#endif

INLINE int score_of(Shape shape, const Layers *net, const Features *in, const int32_t *second) {
    int32_t learnt = 0, total = net->bias[in->bucket];
    for (int j = 0; j < shape.second; j++) learnt += clip(second[j], SECOND_CEILING) * net->output[j];
    for (int term = 0; term < shape.terms; term++) total += net->direct[term] * (int16_t)in->terms[term];
    total = (total + (learnt >> OUTPUT_SHIFT)) >> POINT_SHIFT;
    return clip(total + MAX_EVALUATION, 2 * MAX_EVALUATION) - MAX_EVALUATION;
}
