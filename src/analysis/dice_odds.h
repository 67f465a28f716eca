// What `muster dice` tells of one notation, or of two that are rolled against each other.
#pragma once

#include "dice/distribution.h"

enum { WIDEST_DICE = 1000000 };
#define MOST_DICE_STEPS 6e9

typedef struct {
    int64_t value;
    double chance, at_least;
} Total;

typedef struct {
    Notation notation;
    Total *totals; // those that can happen, in rising order
    int count;
    bool endless_below, endless_above; // if so, less than 1e-12 lies beyond the totals
    double mean, sd;
} DiceSide;

typedef struct {
    DiceSide sides[2];
    int count;
    double win_a, win_b, draw; // if there are two
} DiceOdds;

// Whether it can be worked out within the limits; if not, `reason` says which it passes.
bool dice_within_limits(const Notation *notation, Text *reason);

DiceOdds dice_odds_of(const Notation *notations, int count);
void dice_odds_free(DiceOdds *odds);
