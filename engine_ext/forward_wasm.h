/* `forward.h`'s dense layer for WebAssembly's 128-bit vectors. These have no product of bytes, so
   the weights are 16 bits wide. To make up for that, it skips the inputs that are zero. */
#pragma once
#include <wasm_simd128.h>

#define LOAD(array, part) wasm_v128_load((const v128_t *)(array) + (part))
#define STORE(array, part, value) wasm_v128_store((v128_t *)(array) + (part), value)

INLINE void dense_vector(int inputs, int units, const uint8_t *in, const Weight *weights, const int32_t *bias, int32_t *out) {
    v128_t sums[MAX_CHOICES / 4];
    EACH(k, units / 4) sums[k] = LOAD(bias, k);
    for (int at = 0; at < inputs; at += 64) {
        uint64_t active = 0;
        EACH(k, 4) if (at + 16 * k < inputs)
            active |= (uint64_t)wasm_i8x16_bitmask(wasm_i8x16_gt(LOAD(in + at, k), wasm_i8x16_splat(0))) << 16 * k;
        while (active) {
            v128_t part[MAX_CHOICES / 8] = {0};
            /* No weight exceeds 64, so four inputs can be summed in 16 bits before they are widened. */
            EACH(turn, 4) {
                const int i = at + lowest64(active | 1ULL << 63);
                const v128_t value = wasm_i16x8_splat(in[i] & -(active != 0));
                active &= active - 1;
                EACH(k, units / 8) part[k] = wasm_i16x8_add(part[k], wasm_i16x8_mul(value, LOAD(weights + i * units, k)));
            }
            EACH(k, units / 8) {
                sums[2 * k] = wasm_i32x4_add(sums[2 * k], wasm_i32x4_extend_low_i16x8(part[k]));
                sums[2 * k + 1] = wasm_i32x4_add(sums[2 * k + 1], wasm_i32x4_extend_high_i16x8(part[k]));
            }
        }
    }
    EACH(k, units / 4) STORE(out, k, sums[k]);
}
