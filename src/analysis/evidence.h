// What the games so far say of one figure. It is a few numbers, not a whole tally, so that a race
// can hold very many candidates.
#pragma once

#include "scenario/condition.h"

// A zeroed Evidence has no games.
typedef struct {
    uint64_t games, counted; // all, and those that the figure is of
    Uint128 sum, squares;    // of the metric, or of 1 for each game with the outcome
    uint64_t under, over;    // games below and above what the condition admits
} Evidence;

void evidence_add(Evidence *evidence, const Tally *tally, const Condition *condition);

// The rate or the mean, within `z` standard errors.
Estimate evidence_estimate(const Evidence *evidence, Measure measure, double z);

typedef enum { FAILS, MAY_FIT, FITS } Fit;

// With a `z` of 0 the games are taken at face value, and the answer is never MAY_FIT.
Fit evidence_fit(const Evidence *evidence, const Condition *condition, double z);
