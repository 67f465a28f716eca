// Confidence intervals. Each measures the luck of the dice, and nothing else.
#pragma once

#include "base/common.h"

#include <math.h>

typedef struct {
    double value, low, high; // the bounds are NAN where the games are too few to give any
} Estimate;

#define NO_ESTIMATE ((Estimate){NAN, NAN, NAN})

static inline Estimate without_interval(double value) {
    return (Estimate){value, NAN, NAN};
}

// How many standard errors a two-sided interval of this confidence reaches to each side.
double normal_critical(double confidence);
double student_critical(double confidence, uint64_t degrees_of_freedom);

// Wilson's score interval for a rate, widened for one to three successes or failures. `z` is a
// normal_critical().
Estimate wilson(uint64_t successes, uint64_t trials, double z);

// How often a thing happened in two variants played on the same dice.
typedef struct {
    uint64_t both, first_only, second_only, neither;
} Pairs;

// Newcombe's (1998) square-and-add interval for the first rate less the second.
Estimate newcombe(Pairs pairs, double z);

// The same difference, where the second's rate is known from `trials` games, the paired ones among
// them. Its luck in the few then cancels out.
Estimate difference_from_known(Pairs pairs, uint64_t successes, uint64_t trials, double z);

typedef struct {
    uint64_t count;
    double mean, sd;
    double least, most; // that one game is known to be able to give
} Sample;

// Student's interval, widened on each side for the share of games that could lie at that extreme
// and yet not have come up. With many games that vary, the widening is slight.
Estimate mean_interval(Sample sample, double confidence);

static inline Estimate negated(Estimate estimate) {
    return (Estimate){0 - estimate.value, 0 - estimate.high, 0 - estimate.low};
}

static inline double half_width(Estimate estimate) {
    return (estimate.high - estimate.low) / 2;
}
