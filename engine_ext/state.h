/* What the games and the search exchange. `rules.pxd` explains the fields. */
#pragma once
#include "machine.h"

typedef struct {
    Bits own, foe, tiles;
    int own_score, foe_score, quiet;
} State;

typedef struct {
    int rating;
    uint16_t slots[2];
} Candidate;

typedef enum { EVERY_MOVE, DISTINCT_MOVES, LIKELY_MOVES, LOUD_MOVES } Scope;
