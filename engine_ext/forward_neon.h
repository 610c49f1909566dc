/* `forward.h`'s dense layer for NEON. */
#pragma once
#include <arm_neon.h>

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
