/* The network's data. `game/engine/python_backend/network.py` shows the arithmetic. */
#pragma once
#include "machine.h"

enum { MAX_TERMS = 24, MAX_PLANES = 4, MAX_BUCKETS = 50, MAX_FIRST = 128, MAX_SECOND = 32 };
enum { MAX_CHOICES = 40, MAX_EVALUATION = 9000 };
/* A plane is a word with one bit a cell. A window is a plane of 7 rows of 7, a byte for each. */
enum { PLANE = 64, WINDOW_ROWS = 7, ROW_PATTERNS = 128 };

/* A unit's weights for a group of terms, or of a dense layer's inputs, are adjacent. */
#if HAS_SIMD128
typedef int16_t Weight;
enum { TERM_GROUP = 1, DENSE_GROUP = 1 };
#else
typedef int8_t Weight;
enum { TERM_GROUP = 2, DENSE_GROUP = 4 };
#endif

typedef struct {
    int terms, planes, buckets, first, second, choices;
    /* Whether a move changes few cells. There are then two planes, whose top bits are not cells.
       Otherwise the planes are windows. */
    int incremental;
} Shape;

typedef struct {
    uint64_t planes[MAX_PLANES];
    uint8_t terms[MAX_TERMS];
    int bucket;
} Features;

/* The work done on the last position seen, for the next to reuse. All zeros is a valid start. */
typedef struct {
    uint64_t planes[2];
    int16_t sums[MAX_FIRST]; /* What those planes add to the first layer, if it is incremental. */
    Bits own, foe, tiles;
    uint8_t first[MAX_FIRST]; /* That position's first layer, if a policy reads it. */
#if HAS_SIMD128
    uint8_t terms[32]; /* Here `sums` also holds what these add. */
#endif
} Accumulator;

/* Each matrix is packed for its game's shape, with the units of the next layer innermost. */
typedef struct {
    int16_t buckets[MAX_BUCKETS * MAX_FIRST];
    Weight terms[MAX_TERMS * MAX_FIRST];     /* [group][unit][place in the group] */
    Weight second[MAX_FIRST * MAX_SECOND];   /* The same. */
    Weight policy[MAX_FIRST * MAX_CHOICES];  /* The same. */
    int32_t second_bias[MAX_SECOND], policy_bias[MAX_CHOICES], output[MAX_SECOND];
    int16_t direct[MAX_TERMS];
    int32_t bias;
    /* [plane][cell][unit] if incremental, or else [plane][row][pattern][unit]. */
    int16_t *cells;
} Layers;
