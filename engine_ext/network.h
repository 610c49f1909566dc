/* The network's data. `game/engine/python_backend/network.py` shows the arithmetic. */
#pragma once
#include "machine.h"

enum { MAX_TERMS = 18, MAX_BUCKETS = 42, MAX_FIRST = 256, MAX_SECOND = 32, MAX_CHOICES = 40 };
enum { MAX_EVALUATION = 9000, PLANE = 64 };
/* Blocus: a window is a plane of 7 rows of 7, a byte for each. Its middle holds 9 blocks of 3×3. */
enum { WINDOW_ROWS = 7, ROW_PATTERNS = 128, BLOCKS = 9, BLOCK_PATTERNS = 512 };
/* Abalone: the board has 27 lines of 5 to 9 cells, which feed the last units of the first layer. */
enum { LINES = 27, LINE_UNITS = 32, LINE_PATTERNS = 243 + 729 + 2187 + 6561 + 19683 };

/* A unit's weights for `GROUP` consecutive inputs of a dense layer are adjacent. */
#if HAS_SIMD128
typedef int16_t Weight;
enum { GROUP = 1 };
#else
typedef int8_t Weight;
enum { GROUP = 4 };
#endif

typedef struct {
    int terms, leads; /* The last `leads` of the terms change sign in the second view. */
    int buckets, views, first, second, choices;
} Shape;

typedef struct {
    uint64_t planes[2];
    int8_t terms[MAX_TERMS];
    int16_t bucket;
} Features;

/* The work done on the last position seen, for the next to reuse. All zeros is a valid start. */
typedef struct {
    uint64_t planes[2];
    int16_t sums[MAX_FIRST]; /* With one view: the sum of those planes' rows in `Layers.cells`. */
    Bits own, foe, tiles;
    uint8_t first[MAX_FIRST]; /* That position's first layer, view after view. */
} Accumulator;

/* Each matrix is packed for its game's shape, with the units of the next layer innermost. */
typedef struct {
    int16_t buckets[MAX_BUCKETS * MAX_FIRST], terms[MAX_TERMS * MAX_FIRST];
    Weight second[MAX_FIRST * MAX_SECOND];  /* [group][unit][place in the group] */
    Weight policy[MAX_FIRST * MAX_CHOICES]; /* The same. */
    int32_t second_bias[MAX_SECOND], policy_bias[MAX_CHOICES], output[MAX_SECOND];
    int32_t bias[MAX_BUCKETS];
    int16_t direct[MAX_TERMS];
    /* Blocus: [row][pattern][unit]. Abalone: [plane][cell][unit], where in place of the lines'
       units there is what the cell adds to each line's pattern. */
    int16_t *cells;
    /* Blocus: [block][pattern][unit]. Abalone: [length][pattern][unit]. */
    int16_t *patterns;
    int16_t *lines[LINES]; /* Where the patterns of each line's length begin. */
} Layers;
