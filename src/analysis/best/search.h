// What the parts of a search for the best tactics share. Each of its races and trials plays games
// that no other has played, and that no run can reach.
#pragma once

#include "analysis/best/tactics.h"
#include "analysis/race.h"
#include "scenario/scenario.h"

typedef struct {
    Runner *runner;
    const Settings *base;
    const Tactics *tactics; // for each side
    uint64_t seed;
    uint64_t most_each;      // the most games for one plan in one race
    uint64_t games_expected; // for the progress bar, or 0 to leave that alone

    uint64_t games, games_to_skip;
    bool met_refusal[2]; // whether the rules have refused some plan of that side
} Search;

Search search_of(Runner *runner, const Scenario *scenario, const Tactics tactics[2]);

// The games that one plan needs for gains of this size to show.
uint64_t games_to_show(const Search *search, double tolerance);

// The least gain that is sure to show: the tolerance, unless --games is too few for that.
double gain_shown(const Search *search, double tolerance);

// Counts games that were played, up to so many for each plan.
void search_spend(Search *search, uint64_t games, uint64_t each);

// What the variant adds to a side's score, as against its rival's on the same dice.
Estimate score_gain(const Tally *rival, const Tally *variant, int side, double z);

// What a side gains by playing `plan` in place of its strategy. Play stops as soon as that is
// clearly more or less than `enough`. The interval is one standard error.
Estimate try_plan(Search *search, const Strategy strategies[2], int side, const Plan *plan,
                  double enough, uint64_t most_games);
