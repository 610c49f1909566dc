/* `forward.h`'s two loops for WebAssembly's 128-bit vectors. These have no product of bytes, so the
   weights are 16 bits wide. To make up for that, the first layer skips the terms that have not
   changed, and the dense layers skip the inputs that are zero. */
#pragma once
#include <wasm_simd128.h>

#define LOAD(array, part) wasm_v128_load((const v128_t *)(array) + (part))
#define STORE(array, part, value) wasm_v128_store((v128_t *)(array) + (part), value)
/* A loop that is not unrolled. */
#define LOOP(k, count) _Pragma("nounroll") for (int k = 0; k < (count); k++)

/* The first layer is summed this many units at a time, in eight registers. */
enum { BLOCK = 64 };

_Static_assert(offsetof(Features, terms) + 32 == sizeof(Features), "the terms are read as 32 bytes");

/* Returns a bit for each of 32 bytes, set where two arrays differ. */
INLINE uint32_t differences(const void *one, const void *other) {
    uint32_t low = wasm_i8x16_bitmask(wasm_i8x16_ne(LOAD(one, 0), LOAD(other, 0)));
    return low | (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_ne(LOAD(one, 1), LOAD(other, 1))) << 16;
}

INLINE void first_vector(Shape shape, const Layers *net, Accumulator *last, const Features *in, uint8_t *out) {
    const uint32_t changed = differences(in->terms, last->terms) & ((1ULL << shape.terms) - 1);
    for (int at = 0; at < shape.first; at += BLOCK) {
        v128_t sums[8];
        EACH(k, 8) sums[k] = LOAD(last->sums + at, k);
        for (uint32_t todo = changed; todo; todo &= todo - 1) {
            const int term = lowest64(todo);
            const v128_t gain = wasm_i16x8_splat(in->terms[term] - last->terms[term]);
            EACH(k, 8) sums[k] = wasm_i16x8_add(sums[k], wasm_i16x8_mul(gain, LOAD(net->terms + term * shape.first + at, k)));
        }
        if (shape.incremental) EACH(p, 2) {
            uint64_t come = in->planes[p] & ~last->planes[p], gone = last->planes[p] & ~in->planes[p];
            while (come | gone) {
                const int16_t *plus = take_cell(shape, net, p, &come) + at;
                const int16_t *minus = take_cell(shape, net, p, &gone) + at;
                EACH(k, 8) sums[k] = wasm_i16x8_sub(wasm_i16x8_add(sums[k], LOAD(plus, k)), LOAD(minus, k));
            }
        }
        EACH(k, 8) STORE(last->sums + at, k, sums[k]);
        if (!shape.incremental) LOOP(plane, shape.planes) LOOP(row, WINDOW_ROWS) {
            const int16_t *weights = row_weights(shape, net, in, plane, row) + at;
            EACH(k, 8) sums[k] = wasm_i16x8_add(sums[k], LOAD(weights, k));
        }
        EACH(k, 8) sums[k] = wasm_i16x8_add(sums[k], LOAD(net->buckets + in->bucket * shape.first + at, k));
        EACH(k, 4) {
            v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_i16x8_shr(sums[2 * k], FIRST_SHIFT), wasm_i16x8_shr(sums[2 * k + 1], FIRST_SHIFT));
            STORE(out + at, k, wasm_i8x16_max(bytes, wasm_i8x16_splat(0)));
        }
    }
    if (shape.incremental) EACH(p, 2) last->planes[p] = in->planes[p];
    EACH(k, 2) STORE(last->terms, k, LOAD(in->terms, k));
}

INLINE void dense_vector(int inputs, int units, const uint8_t *in, const Weight *weights, const int32_t *bias, int32_t *out) {
    v128_t sums[MAX_CHOICES / 4];
    EACH(k, units / 4) sums[k] = LOAD(bias, k);
    for (int at = 0; at < inputs; at += 64) {
        uint64_t active = 0;
        EACH(k, 4) active |= (uint64_t)wasm_i8x16_bitmask(wasm_i8x16_gt(LOAD(in + at, k), wasm_i8x16_splat(0))) << 16 * k;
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
