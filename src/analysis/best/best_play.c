#include "analysis/best/best_play.h"

#include "analysis/compare.h"

#include <stdlib.h>
#include <string.h>

void best_play_free(BestPlay *play) {
    FOR_EACH (solved, play->solved, play->count) {
        settings_free(&(*solved)->settings);
        free(*solved);
    }
    free(play->solved);
}

static Solved *find_solved(const BestPlay *play, const Settings *settings) {
    FOR_EACH (solved, play->solved, play->count)
        if (memcmp((*solved)->settings.values, settings->values, settings->rules->params_size) == 0)
            return *solved;
    return NULL;
}

// The plans that are in use here, or else at the last candidate, give the search its start.
static void start_from(Equilibrium *latest, const Strategy strategies[2]) {
    for (int side = 0; side < 2; side++) {
        int count = least(strategies[side].count, MOST_PLANS - 1);
        memcpy(&latest->plans[side][1], strategies[side].plans, (size_t)count * sizeof(Plan));
        latest->plan_counts[side] = 1 + count;
    }
}

static const Solved *solve_at(BestPlay *play, const Settings *settings, bool exactly) {
    Solved *solved = find_solved(play, settings);
    if (solved && (solved->exact || !exactly))
        return solved;
    start_from(&play->latest, solved ? solved->strategies : play->latest.strategies);
    if (!solved) {
        solved = duplicate(&(Solved){.settings = settings_copy(settings)}, sizeof *solved);
        play->solved = grow_by_one(play->solved, play->count, sizeof(Solved *));
        play->solved[play->count++] = solved;
    }
    play->search.base = &solved->settings;
    double target = exactly ? NAN : play->target;
    find_equilibrium(&play->search, play->tolerance, target, &play->latest);
    memcpy(solved->strategies, play->latest.strategies, sizeof solved->strategies);
    solved->settled = play->latest.settled;
    solved->exact =
        isnan(target) || fabs(play->latest.score - target) <= FAR_FROM_TARGET * play->tolerance;
    return solved;
}

Mixture mixture_at_best(const Race *race, uint64_t point) {
    BestPlay *play = race->owner;
    SCOPED(settings_free) Settings settings = race_settings(race, point);
    Conflicts conflicts;
    if (!settings_check(&settings, &conflicts))
        return mixture_of_one(settings_copy(&settings));
    Mixture mixture = {0};
    mixture_add(&mixture, &settings, play->search.tactics,
                solve_at(play, &settings, false)->strategies);
    return mixture;
}

Result measure_at_best(BestPlay *play, const Scenario *scenario, size_t point, double confidence,
                       const Solved **how) {
    Result result = result_new(scenario, point, confidence);
    const Tactics *tactics = play->search.tactics;
    *how = solve_at(play, &result.settings, true);
    mixture_add(&result.mixture, &result.settings, tactics, (*how)->strategies);
    for (int side = 0; side < 2; side++)
        plan_apply(&tactics[side], (*how)->strategies[side].plans, &result.settings);
    SCOPED(job_free) Job job = job_of_mixture(&result.mixture, scenario->seed, 0);
    double z = normal_critical(confidence);
    play_rivals(play->search.runner, &job, 1, scenario->effort, z, 0);
    result_summarise(&result, job.tallies);
    result.stopped_by = runner_stopped(play->search.runner)
                            ? STOPPED_BY_INTERRUPT
                            : rivals_stopped_by(&job, scenario->effort, z);
    return result;
}
