// What a side may choose, and its choices.
#pragma once

#include "batch/mixture.h"
#include "scenario/grid.h"

enum { MOST_TACTICS = 128, MOST_PLANS = 24 };

// Its values are known by their places, from 0.
typedef struct {
    Slot slot;
    Value *listed; // or NULL for every whole number from `first`
    int first, count;
    int start;     // the value that stands, or else the nearest to it
    int low, high; // the plausible values
    bool ordered;
    bool named, sampled; // whether --vary gave its values; whether they are only some of its range
    const char *row;     // for a field of a list, the name of its row
} Tactic;

typedef struct {
    Tactic *items;
    int count;
} Tactics;

// A value for each of a side's tactics. The rest are 0, so that plans compare as bytes.
typedef struct {
    int choices[MOST_TACTICS];
} Plan;

// One plan, or several to choose among by lot before each game.
typedef struct {
    Plan plans[MOST_PLANS];
    double shares[MOST_PLANS];
    int count;
} Strategy;

// Side 0 is A. With any axes in `vary`, those of this side; otherwise all its tactics, each over
// its whole range. The text of their values lasts as long as the settings and the grid.
Tactics tactics_of(const Settings *settings, int side, const Grid *vary);
void tactics_leave_out(Tactics *tactics, const Grid *grid); // those that it varies
void tactics_free(Tactics *tactics);
int side_of_tactic(const Slot *slot); // or -1
double combinations_of(const Tactics *tactics);
bool any_sampled(const Tactics *tactics);

Value tactic_value(const Tactic *tactic, int choice);

Plan standing_plan(const Tactics *tactics);
bool same_plan(const Plan *a, const Plan *b);
int changes_in(const Tactics *tactics, const Plan *plan);
void plan_apply(const Tactics *tactics, const Plan *plan, Settings *settings);

Strategy pure_strategy(const Plan *plan);

// The same shares, with every plan replaced by this one.
Strategy strategy_playing(const Strategy *strategy, const Plan *plan);

// Adds a variant in which every plan of each side meets every plan of the other. All the variants
// of a mixture must have the same shares.
void mixture_add(Mixture *mixture, const Settings *base, const Tactics tactics[2],
                 const Strategy strategies[2]);
