/* The inner loop of the Blocus solver, in C so that it can be compiled for two instruction sets.

   A layer holds the subsets of one size in colexicographic order. A subset's cells are numbered
   from 0, and it has a row for each cell of the mover: the opponent's cells where the mover loses.
   A row is 16 bits in the layers up to `NARROW` cells, and 32 above. */
#pragma once
#include "machine.h"

/* Rows are read and written a vector at a time, so a layer needs `MARGIN` bytes at either end. */
enum { MAX_CELLS = 32, NARROW = 16, MARGIN = 256 };

typedef struct {
    uint32_t neighbours[MAX_CELLS];
    uint64_t binomials[MAX_CELLS + 1][MAX_CELLS + 1];
    /* The layer that is being filled, and its next subset: the rank, then the cells, lowest first. */
    int size;
    uint64_t rank;
    int cells[MAX_CELLS + 1];
} Cursor;

/* Moves on to the next subset, and returns the highest place whose cell has changed. */
INLINE int next_subset(Cursor *at) {
    int place = 0;
    for (; place < at->size - 1 && at->cells[place] + 1 == at->cells[place + 1]; place++) at->cells[place] = place;
    at->cells[place]++;
    at->rank++;
    return place;
}

#define DEFINE_FILL(name, Row, Rows, LANES, PARTS) \
    INLINE void name(Cursor *at, const Row *below, Row *layer, uint64_t last) { \
        const int size = at->size; \
        /* Lane by lane: its own bit, and for each place whether the lane is before it or after. */ \
        Rows own[PARTS] = {0}, before[MAX_CELLS][PARTS], after[MAX_CELLS][PARTS], lower[MAX_CELLS]; \
        /* For each place, counting only the cells from there up: each one's neighbours, */ \
        Rows steps[MAX_CELLS + 1][PARTS] = {0}; \
        /* those of every cell of the board, and how far back the subset without it lies. */ \
        Rows links[MAX_CELLS + 1][MAX_CELLS / LANES] = {0}, adjacent[MAX_CELLS][MAX_CELLS / LANES]; \
        int64_t shifts[MAX_CELLS + 1] = {0}, offsets[MAX_CELLS]; \
        for (int i = 0; i < MAX_CELLS; i++) { \
            lower[i] = (Rows){0} + (Row)((1ULL << i) - 1); \
            for (int lane = 0; lane < MAX_CELLS; lane++) adjacent[i][lane / LANES][lane % LANES] = -(at->neighbours[i] >> lane & 1); \
            for (int lane = 0; lane < PARTS * LANES; lane++) { \
                own[lane / LANES][lane % LANES] = 1ULL << lane; \
                before[i][lane / LANES][lane % LANES] = -(lane < i); \
                after[i][lane / LANES][lane % LANES] = -(lane > i); \
            } \
        } \
        for (int changed = size - 1; at->rank < last; changed = next_subset(at)) { \
            for (int i = changed; i >= 0; i--) { \
                const int cell = at->cells[i]; \
                const Row place = 1u << i, linked = ((const Row *)links[i + 1])[cell]; \
                EACH(p, PARTS) steps[i][p] = steps[i + 1][p] | ((Rows)((own[p] & linked) != 0) & place) | (linked & ~(before[i][p] | after[i][p])); \
                EACH(p, MAX_CELLS / LANES) links[i][p] = links[i + 1][p] | (adjacent[cell][p] & place); \
                offsets[i] = (shifts[i + 1] - (int64_t)at->binomials[cell][i + 1]) * (size - 1); \
                shifts[i] = shifts[i + 1] + (int64_t)at->binomials[cell][i] - (int64_t)at->binomials[cell][i + 1]; \
            } \
            /* For each cell of the opponent, the cells from which some condemnation beats it. */ \
            Rows havens[PARTS] = {0}, losses[PARTS] = {0}; \
            for (int i = 0; i < size; i++) { \
                const Row *rows = below + ((int64_t)at->rank * (size - 1) + offsets[i]); \
                EACH(p, PARTS) { /* Make room for the condemned cell, among the rows and in each. */ \
                    Rows spread = (((const Rows *)rows)[p] & before[i][p]) | (((const Rows *)(rows - 1))[p] & after[i][p]); \
                    havens[p] |= spread + (spread & ~lower[i]); \
                } \
            } \
            for (int i = size - 1; i >= 0; i--) \
                EACH(p, PARTS) losses[p] += losses[p] - (Rows)((steps[0][p] & ((const Row *)havens)[i]) == 0); \
            EACH(p, PARTS) ((Rows *)(layer + at->rank * size))[p] = losses[p] & ~own[p]; \
        } \
    }

DEFINE_FILL(fill_narrow, uint16_t, Halves, 16, 1)
DEFINE_FILL(fill_wide, uint32_t, Words, 8, 3)
DEFINE_FILL(fill_widest, uint32_t, Words, 8, 4)

/* Fills a layer up to the rank `last`, from the one below, whose rows must be as wide. */
INLINE void fill_portable(Cursor *at, const void *below, void *layer, uint64_t last) {
    if (at->size <= NARROW) fill_narrow(at, below, layer, last);
    else if (at->size <= 24) fill_wide(at, below, layer, last);
    else fill_widest(at, below, layer, last);
}

VECTOR static void fill_vector(Cursor *at, const void *below, void *layer, uint64_t last) {
    fill_portable(at, below, layer, last);
}
