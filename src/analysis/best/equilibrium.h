// The strategies that neither side can better, by the double oracle method (McMahan, Gordon and
// Blum, 2003): solve the game of the plans found so far, add each side's best reply to that, and go
// on.
#pragma once

#include "analysis/best/search.h"

// Start with it zeroed or, to save games, with the `plans` and `plan_counts` of a like scenario.
typedef struct {
    Plan plans[2][MOST_PLANS];
    int plan_counts[2];
    Counts met[MOST_PLANS][MOST_PLANS]; // the games of each plan of side A against each of side B

    Strategy strategies[2]; // with the likeliest plan first
    Plan replies[2];        // the last found
    double score;           // side A's, on the games that chose the strategies
    bool settled;           // it ended for want of a better reply, and not of games
    bool stuck;             // it ended at a better reply that the matrix could not take
} Equilibrium;

enum { FAR_FROM_TARGET = 3 }; // tolerances

// A side without tactics stands as it is, so this is also how one side's best is found. Given a
// `target` for the score, the tolerance grows with the distance from it; otherwise that is NAN.
void find_equilibrium(Search *search, double tolerance, double target, Equilibrium *found);
