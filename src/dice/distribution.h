// The exact chance of every total of a notation. The sums use only + * and /, in a fixed order, so
// every machine gets the same bits; and no chance is subtracted, so tiny ones keep their digits.
#pragma once

#include "dice/notation.h"

// A smaller chance is taken for none, since a double would start to lose its digits.
#define SMALLEST_CHANCE 1e-290

typedef struct {
    int64_t lowest;
    int count;
    double *chances; // of lowest, lowest + 1 and so on; the first and last are above 0
} Distribution;

// What distribution_of() would take, at most.
typedef struct {
    double span;  // the totals, from lowest to highest, of the widest part
    double steps; // each about one multiplication and addition
} DiceEffort;

DiceEffort distribution_effort(const Term *term);

// The caller has found the effort bearable.
Distribution distribution_of(const Term *term);
void distribution_free(Distribution *distribution);

#define SCOPED_DISTRIBUTION SCOPED(distribution_free) Distribution
