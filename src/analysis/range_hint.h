// When no candidate reaches the target: which way to look next.
#pragma once

#include "analysis/race.h"

typedef struct {
    int axis;      // of the race's grid
    int direction; // 1 for higher values, -1 for lower, 0 if neither was seen to help
    bool crosses;  // the target was passed at `value`
    double value;
} RangeHint;

// Tries values beyond the ends of each numeric axis, with the others as at the nearest candidate.
// Its games are added to the race's.
RangeHint look_beyond(Race *race, const Candidate *nearest);
