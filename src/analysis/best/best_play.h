// For `tune --best-play`: each candidate is played with the strategies that are best for it.
#pragma once

#include "analysis/best/best.h"

typedef struct {
    Settings settings; // with the tactics as they stand
    Strategy strategies[2];
    bool exact, settled; // to the full tolerance, however far from the target
} Solved;

// Set the first group of members.
typedef struct {
    Search search;
    double tolerance;
    double target; // for side A's score, or NAN

    Equilibrium latest;
    Solved **solved;
    size_t count;
} BestPlay;

void best_play_free(BestPlay *play);

// A race's `mixture_at`, whose owner is a BestPlay.
Mixture mixture_at_best(const Race *race, uint64_t point);

// Plays a point of the scenario on fresh games, and says how.
Result measure_at_best(BestPlay *play, const Scenario *scenario, size_t point, double confidence,
                       const Solved **how);
