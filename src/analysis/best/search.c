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
Estimate score_gain(const Tally *rival, const Tally *variant, int side, double z) {
    Estimate won = outcome_difference(rival, variant, side ? WIN_B : WIN_A, z);
    Estimate lost = outcome_difference(rival, variant, side ? WIN_A : WIN_B, z);
    return (Estimate){(won.value - lost.value) / 2, (won.low - lost.high) / 2,
                      (won.high - lost.low) / 2};
}

Estimate try_plan(Search *search, const Strategy strategies[2], int side, const Plan *plan,
                  double enough, uint64_t most_games) {
    Strategy changed[] = {strategies[0], strategies[1]};
    changed[side] = strategy_playing(&strategies[side], plan);
    SCOPED(mixture_free) Mixture mixture = {0};
    mixture_add(&mixture, search->base, search->tactics, strategies);
    mixture_add(&mixture, search->base, search->tactics, changed);
    if (runner_stopped(search->runner) || !mixture_check(&mixture))
        return NO_ESTIMATE;

    uint64_t first = MOST_GAMES + search->games_to_skip, played = 0;
    SCOPED(job_free) Job job = job_of_mixture(&mixture, search->seed, 0);
    job.played = first;
    runner_begin_job(search->runner, &job, first + most_games);
    for (bool open = true; open && played < most_games;) {
        played = least_u64(played ? 2 * played : FIRST_TRIAL, most_games);
        job.goal = first + played;
        if (job.played > job.goal) // saved progress has passed this look
            continue;
        if (!runner_finish(search->runner, (Job *[]){&job}, 1))
            break;
        Estimate gain = score_gain(&job.tallies[0], &job.tallies[1], side, CLEARLY);
        open = gain.low <= enough && gain.high >= enough;
    }
    runner_end_job(search->runner, &job);
    search_spend(search, 2 * tally_games(job.tallies), most_games);
    return runner_stopped(search->runner) ? NO_ESTIMATE
                                          : score_gain(&job.tallies[0], &job.tallies[1], side, 1);
}
