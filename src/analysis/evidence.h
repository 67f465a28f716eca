// What the games so far say of one figure. It is a few numbers, not a whole tally, so that a race
// can hold very many candidates.
#pragma once

#include "scenario/condition.h"

// A zeroed Evidence has no games.
typedef struct {
    uint64_t games, counted; // all, and those that the figure is of
    Int128 sum, squares;     // of the metric, or of 1 for each game with the outcome
    int32_t lowest, highest;
    uint64_t under, over; // games below and above what the condition admits
    bool as_seen;         // no game is feared below `lowest`; otherwise a rare one may be 0
} Evidence;

void evidence_add(Evidence *evidence, const Tally *tally, const Condition *condition);
Evidence evidence_of(const Summary *summary, Measure measure);

// The standard deviation if the measure is that, or else the rate or the mean, with an interval as
// sure as `z` standard errors. It allows for rare games, but none larger than those seen.
Estimate evidence_estimate(const Evidence *evidence, Measure measure, double z);

#define UNBOUNDED 1e30

// The same, with an upper end above UNBOUNDED for a metric if the games are `too_few` to have shown
// a rare game.
Estimate evidence_bounds(const Evidence *evidence, Measure measure, double z, bool too_few);

typedef enum { FITS, MAY_FIT, TOO_LOW, TOO_HIGH } ConditionFit;

// With a `z` of 0 the games are taken at face value, and the answer is never MAY_FIT.
ConditionFit evidence_fit(const Evidence *evidence, const Condition *condition, double z,
                          bool too_few);
