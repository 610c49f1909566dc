/* `forward.h`'s two loops for NEON. */
#pragma once
#include <arm_neon.h>

/* The first layer is summed this many units at a time, in eight registers. */
enum { BLOCK = 64 };

INLINE void first_vector(Shape shape, const Layers *net, Accumulator *last, const Features *in, uint8_t *out) {
    for (int at = 0; at < shape.first; at += BLOCK) {
        int16x8_t sums[8];
        if (shape.incremental) {
            EACH(k, 8) sums[k] = vld1q_s16(last->sums + at + 8 * k);
            EACH(p, 2) {
                uint64_t come = in->planes[p] & ~last->planes[p], gone = last->planes[p] & ~in->planes[p];
                while (come | gone) {
                    const int16_t *plus = take_cell(shape, net, p, &come) + at;
                    const int16_t *minus = take_cell(shape, net, p, &gone) + at;
                    EACH(k, 8) sums[k] = vsubq_s16(vaddq_s16(sums[k], vld1q_s16(plus + 8 * k)), vld1q_s16(minus + 8 * k));
                }
            }
            EACH(k, 8) vst1q_s16(last->sums + at + 8 * k, sums[k]);
        } else {
            EACH(k, 8) sums[k] = vdupq_n_s16(0);
            EACH(plane, shape.planes) EACH(row, WINDOW_ROWS) {
                const int16_t *weights = row_weights(shape, net, in, plane, row) + at;
                EACH(k, 8) sums[k] = vaddq_s16(sums[k], vld1q_s16(weights + 8 * k));
            }
        }
        EACH(k, 8) sums[k] = vaddq_s16(sums[k], vld1q_s16(net->buckets + in->bucket * shape.first + at + 8 * k));
        for (int term = 0; term < shape.terms; term += 2) {
            const int8x8_t even = vdup_n_s8(in->terms[term]), odd = vdup_n_s8(in->terms[term + 1]);
            EACH(k, 8) {
                const int8x8x2_t weights = vld2_s8(net->terms + term * shape.first + 2 * at + 16 * k);
                sums[k] = vmlal_s8(vmlal_s8(sums[k], weights.val[0], even), weights.val[1], odd);
            }
        }
        EACH(k, 8) vst1_u8(out + at + 8 * k, vreinterpret_u8_s8(vmax_s8(vqshrn_n_s16(sums[k], FIRST_SHIFT), vdup_n_s8(0))));
    }
    if (shape.incremental) EACH(p, 2) last->planes[p] = in->planes[p];
}

INLINE void dense_vector(int inputs, int units, const uint8_t *in, const int8_t *weights, const int32_t *bias, int32_t *out) {
    for (int at = 0; at < units; at += 8) {
        int32x4_t sums[4]; /* Two units each, in two halves. */
        EACH(k, 4) sums[k] = vdupq_n_s32(0);
        for (int i = 0; i < inputs; i += 8) {
            const int8_t *block = weights + i * units + 4 * at;
            const int32x2_t fours = vreinterpret_s32_u8(vld1_u8(in + i));
            const int8x8_t low = vreinterpret_s8_s32(vdup_lane_s32(fours, 0)), high = vreinterpret_s8_s32(vdup_lane_s32(fours, 1));
            EACH(k, 4) sums[k] = vpadalq_s16(sums[k], vmlal_s8(vmull_s8(low, vld1_s8(block + 8 * k)), high, vld1_s8(block + 4 * units + 8 * k)));
        }
        EACH(k, 2) vst1q_s32(out + at + 4 * k, vaddq_s32(vld1q_s32(bias + at + 4 * k), vpaddq_s32(sums[2 * k], sums[2 * k + 1])));
    }
}
