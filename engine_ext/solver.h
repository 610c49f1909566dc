/* The inner loop of the Blocus solver, in C so that it can be compiled for two instruction sets. */
#pragma once
#include "machine.h"

enum { MAX_CELLS = 32 };

/* Fills the rows of the subsets from `first` up to `last`, from those of the smaller subsets.
   Row `subset` has, for each cell of the mover, the opponent's cells where the mover loses.
   Rows are read and written eight words at a time, so the table needs eight to spare. */
__attribute__((always_inline)) static inline void fill_rows_portable(
    uint32_t *table, int cells, const uint32_t *neighbours, uint64_t first, uint64_t last) {
    typedef uint32_t Lanes __attribute__((vector_size(32), aligned(4), may_alias));
    for (uint64_t subset = first; subset < last; subset++) {
        /* For each cell of the opponent, the cells from which some condemnation beats it. */
        uint32_t havens[MAX_CELLS];
        for (int at = 0; at < cells; at += 8) {
            Lanes any = {0};
            for (uint64_t rest = subset; rest; rest &= rest - 1)
                any |= *(const Lanes *)(table + (subset ^ (rest & -rest)) * cells + at);
            *(Lanes *)(havens + at) = any;
        }
        for (int at = 0; at < cells; at += 8) {
            Lanes steps = *(const Lanes *)(neighbours + at), losses = {0};
            Lanes own = (Lanes){1, 2, 4, 8, 16, 32, 64, 128} << at;
            for (uint64_t rest = subset; rest; rest &= rest - 1)
                losses |= (Lanes)((steps & havens[lowest64(rest)]) == 0) & (uint32_t)(rest & -rest);
            *(Lanes *)(table + subset * cells + at) = losses & ~own & (Lanes)((own & (uint32_t)subset) != 0);
        }
    }
}

#if HAS_AVX2_PATH
__attribute__((target("avx2"))) static void fill_rows_avx2(
    uint32_t *table, int cells, const uint32_t *neighbours, uint64_t first, uint64_t last) {
    fill_rows_portable(table, cells, neighbours, first, last);
}
#endif

static inline void fill_rows(
    uint32_t *table, int cells, const uint32_t *neighbours, uint64_t first, uint64_t last) {
    FASTEST(fill_rows, table, cells, neighbours, first, last);
}
