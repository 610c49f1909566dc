/* A game's judgement of positions and moves, compiled whole for each kind of processor.
   The module that includes this defines `SHAPE` before, and the two functions below after. */
#pragma once
#include "first_layer.h"
#include "forward.h"
#include "state.h"

static inline int describe(const State *board, Features *features);
/* `logits` holds the network's policy, if the game has one and the board could be described. */
static inline int advise(const State *board, const int32_t *logits, Scope scope, int breadth, uint16_t *moves, Candidate *rated);

#define COMPILE_FOR(path, attributes) \
    attributes INLINE int see_##path(const Layers *net, Accumulator *last, const State *board, Features *in) { \
        if (!describe(board, in)) return 0; \
        if (SHAPE.views == 2) first_of_windows(SHAPE, net, in, last->first); \
        else first_of_lines(SHAPE, net, last, in, last->first); \
        if (SHAPE.choices) last->own = board->own, last->foe = board->foe, last->tiles = board->tiles; \
        return 1; \
    } \
    attributes FLATTEN static int evaluate_##path(const Layers *net, Accumulator *last, const State *board) { \
        Features in; \
        int32_t second[MAX_SECOND]; \
        if (!see_##path(net, last, board, &in)) return 0; \
        dense_##path(SHAPE.views * SHAPE.first, SHAPE.second, last->first, net->second, net->second_bias, second); \
        return score_of(SHAPE, net, &in, second); \
    } \
    attributes FLATTEN static int advise_##path( \
        const Layers *net, Accumulator *last, const State *board, Scope scope, int breadth, uint16_t *moves, Candidate *rated) { \
        Features in; \
        int32_t logits[MAX_CHOICES]; \
        int seen = last->own == board->own && last->foe == board->foe && last->tiles == board->tiles; \
        int advised = SHAPE.choices && (seen || see_##path(net, last, board, &in)); \
        if (advised) dense_##path(SHAPE.views * SHAPE.first, SHAPE.choices, last->first, net->policy, net->policy_bias, logits); \
        return advise(board, advised ? logits : NULL, scope, breadth, moves, rated); \
    }

COMPILE_FOR(portable, )
COMPILE_FOR(vector, VECTOR)
