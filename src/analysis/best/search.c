#include "analysis/best/search.h"

#include "analysis/compare.h"
#include "base/read/number.h"

#include <math.h>

enum { FIRST_TRIAL = 1024, CLEARLY = 3 }; // games; standard errors

Search search_of(Runner *runner, const Scenario *scenario, const Tactics tactics[2]) {
    return (Search){.runner = runner,
                    .base = &scenario->settings,
                    .tactics = tactics,
                    .seed = scenario->seed,
                    .most_each = scenario->effort.chosen
                                     ? least_u64(scenario->effort.games, UINT32_MAX)
                                     : UINT32_MAX};
}

// The games for a tolerance of 1. The difference of two plans then has a standard error of 0.4
// tolerances at most.
#define UNIT_GAMES 3.2768

double gain_shown(const Search *search, double tolerance) {
    return fmax(tolerance, sqrt(UNIT_GAMES / (double)search->most_each));
}

uint64_t games_to_show(const Search *search, double tolerance) {
    return (uint64_t)fmin(fmax(UNIT_GAMES / (tolerance * tolerance), 2 * FIRST_GAMES),
                          (double)search->most_each);
}

void search_spend(Search *search, uint64_t games, uint64_t each) {
    search->games += games;
    search->games_to_skip = (search->games_to_skip + each) % (MOST_GAMES / 2);
    // Nobody knows how long a search will be, so the bar slows as it nears its end.
    if (search->games_expected > 0)
        runner_forecast(search->runner,
                        0.95 * tanh((double)search->games / (double)search->games_expected));
}

// Exact where every game has a winner, and otherwise a little too wide.
static Estimate gain_from(Estimate won, Estimate lost) {
    return (Estimate){(won.value - lost.value) / 2, (won.low - lost.high) / 2,
                      (won.high - lost.low) / 2};
}

Estimate score_gain(const Tally *rival, const Tally *variant, int side, double z) {
    return gain_from(outcome_difference(rival, variant, side ? WIN_B : WIN_A, z),
                     outcome_difference(rival, variant, side ? WIN_A : WIN_B, z));
}

static Estimate gain_of(const Candidate *candidate, int side, double z) {
    return gain_from(race_difference(candidate, side ? WIN_B : WIN_A, z),
                     race_difference(candidate, side ? WIN_A : WIN_B, z));
}

static Mixture owners_mixture(const Race *race, uint64_t point) {
    (void)point;
    return mixture_copy(race->owner);
}

Estimate try_plan(Search *search, const Strategy strategies[2], int side, const Plan *plan,
                  double enough, uint64_t most_games) {
    Strategy changed[] = {strategies[0], strategies[1]};
    changed[side] = strategy_playing(&strategies[side], plan);
    SCOPED(mixture_free) Mixture before = {0}, after = {0};
    mixture_add(&before, search->base, search->tactics, strategies);
    mixture_add(&after, search->base, search->tactics, changed);
    if (runner_stopped(search->runner) || !mixture_check(&before) || !mixture_check(&after))
        return NO_ESTIMATE;

    SCOPED(race_free)
    Race race = {.runner = search->runner,
                 .seed = search->seed,
                 .cap = most_games,
                 .target.measure = {.of_outcome = true, .index = WIN_A},
                 .games_to_skip = search->games_to_skip,
                 .first_look = FIRST_TRIAL,
                 .rival = &before,
                 .mixture_at = owners_mixture,
                 .owner = &after};
    size_t entrant = race_enter(&race, 0);
    const Candidate *candidate = race.candidates;
    while (candidate_games(candidate) < most_games && race_advance(&race, &entrant, 1)) {
        Estimate gain = gain_of(candidate, side, CLEARLY);
        if (gain.low > enough || gain.high < enough)
            break;
    }
    search_spend(search, race.games, most_games);
    return runner_stopped(search->runner) ? NO_ESTIMATE : gain_of(candidate, side, 1);
}
