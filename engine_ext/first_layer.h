/* The network's first layer: a sum of rows of weights, on the compiler's own vectors.
   The shape is a constant wherever this is inlined, so the loops unroll. */
#pragma once
#include "network.h"
#if HAS_SIMD128
#include <wasm_simd128.h>
#endif

enum { FIRST_SHIFT = 2, FIRST_CEILING = 127 };
/* Narrow vectors take the units in two passes, so that the sums of each fit in registers. */
#if HAS_AVX2
enum { PASSES = 1 };
#else
enum { PASSES = 2 };
#endif
typedef int16_t Sums __attribute__((vector_size(32 / PASSES), aligned(2), may_alias));

/* Loops over the vectors of one pass. `PART` is the k-th of them in a row of so many units. */
#define EACH_PART(units) EACH(k, (units) / 16)
#define PART(row, units) ((Sums *)(row))[pass * ((units) / 16) + k]

INLINE void activate(int units, const int16_t *restrict sums, uint8_t *restrict out) {
#if HAS_SIMD128 /* Clang would narrow with slow shuffles. */
    EACH(k, units / 16) {
        const Sums *two = (const Sums *)sums + 2 * k;
        v128_t levels = wasm_i8x16_narrow_i16x8((v128_t)(two[0] >> FIRST_SHIFT), (v128_t)(two[1] >> FIRST_SHIFT));
        wasm_v128_store(out + 16 * k, wasm_i8x16_max(levels, wasm_i8x16_splat(0)));
    }
#else
    for (int i = 0; i < units; i++) {
        int16_t level = sums[i] >> FIRST_SHIFT;
        level = level < 0 ? 0 : level;
        out[i] = level > FIRST_CEILING ? FIRST_CEILING : level;
    }
#endif
}

/* Blocus: each pawn's window goes through the same weights. */
INLINE void first_of_windows(Shape shape, const Layers *net, const Features *in, uint8_t *out) {
    const int units = shape.first, shared = shape.terms - shape.leads;
    int16_t totals[MAX_FIRST];
    Sums sums[MAX_FIRST / 16];
    for (int pass = 0; pass < PASSES; pass++) {
        EACH_PART(units) sums[k] = PART(net->buckets + in->bucket * units, units);
        for (int term = 0; term < shared; term++)
            EACH_PART(units) sums[k] += PART(net->terms + term * units, units) * (int16_t)in->terms[term];
        EACH_PART(units) PART(totals, units) = sums[k], sums[k] = (Sums){0};
        for (int term = shared; term < shape.terms; term++)
            EACH_PART(units) sums[k] += PART(net->terms + term * units, units) * (int16_t)in->terms[term];
        EACH_PART(units) PART(totals + units, units) = PART(totals, units) - sums[k], PART(totals, units) += sums[k];
    }
    const int16_t *rows[2][WINDOW_ROWS + BLOCKS];
    EACH(view, 2) {
        EACH(row, WINDOW_ROWS) rows[view][row] = net->cells + (row * ROW_PATTERNS + (uint8_t)(in->planes[view] >> 8 * row)) * units;
        EACH(block, BLOCKS) {
            const uint32_t cells = in->planes[view] >> (9 + block / 3 * 8 + block % 3);
            const size_t pattern = (cells & 7) | (cells >> 5 & 070) | (cells >> 10 & 0700);
            rows[view][WINDOW_ROWS + block] = net->patterns + (block * BLOCK_PATTERNS + pattern) * units;
        }
    }
    LOOP(view, 2) LOOP(pass, PASSES) {
        EACH_PART(units) sums[k] = PART(totals + view * units, units);
        LOOP(row, WINDOW_ROWS + BLOCKS) EACH_PART(units) sums[k] += PART(rows[view][row], units);
        EACH_PART(units) PART(totals + view * units, units) = sums[k];
    }
    activate(2 * units, totals, out);
}

/* Takes a cell out of a plane, or else the top bit, which is no cell, and returns its row. */
INLINE const int16_t *take_cell(Shape shape, const Layers *net, int plane, uint64_t *cells) {
    size_t cell = lowest64(*cells | 1ULL << (PLANE - 1));
    *cells &= *cells - 1;
    return net->cells + (plane * PLANE + cell) * shape.first;
}

/* Abalone: the marbles that moved update the cells' units and the lines' patterns at once. */
INLINE void first_of_lines(Shape shape, const Layers *net, Accumulator *last, const Features *in, uint8_t *out) {
    const int units = shape.first, by_cells = units - LINE_UNITS;
    const int16_t *bucket = net->buckets + in->bucket * units;
    int16_t totals[MAX_FIRST];
    Sums sums[MAX_FIRST / 16];
    EACH(pass, PASSES) {
        uint64_t come[2], gone[2];
        EACH_PART(units) sums[k] = PART(last->sums, units);
        EACH(p, 2) come[p] = in->planes[p] & ~last->planes[p], gone[p] = last->planes[p] & ~in->planes[p];
        do { /* One loop for all four kinds of change: its end is mispredicted only once. */
            EACH(p, 2) {
                const int16_t *plus = take_cell(shape, net, p, come + p), *minus = take_cell(shape, net, p, gone + p);
                EACH_PART(units) sums[k] += PART(plus, units) - PART(minus, units);
            }
        } while (come[0] | gone[0] | come[1] | gone[1]);
        EACH_PART(units) PART(last->sums, units) = sums[k], PART(totals, units) = sums[k] + PART(bucket, units);
    }
    EACH(p, 2) last->planes[p] = in->planes[p];
    EACH(k, LINE_UNITS / 16 * PASSES) sums[k] = ((Sums *)(bucket + by_cells))[k];
    LOOP(axis, 3) EACH(across, LINES / 3) {
        const int line = axis * (LINES / 3) + across;
        const Sums *row = (Sums *)(net->lines[line] + (size_t)(uint16_t)last->sums[by_cells + line] * LINE_UNITS);
        EACH(k, LINE_UNITS / 16 * PASSES) sums[k] += row[k];
    }
    EACH(k, LINE_UNITS / 16 * PASSES) ((Sums *)(totals + by_cells))[k] = sums[k];
    activate(units, totals, out);
}
