#include "analysis/learning.h"

#include "base/read/number.h"
#include "stats/course/timeline.h"

enum { MOST_LEARNT = 200000, FIRST_STEP = 256, MOST_POSITIONS = 500000 };

// A third as many as are played, or up to half where a third would be too few.
uint64_t games_for_learning(Effort effort, double z) {
    uint64_t games = most_games_needed(effort, z), third = (games + 2) / 3;
    return third < FEWEST_TO_LEARN ? least_u64((games + 1) / 2, FEWEST_TO_LEARN)
                                   : least_u64(third, MOST_LEARNT);
}

// New positions only grow rarer, so at the rate so far there is room for this many games in all.
static uint64_t games_with_room(const PositionTally *positions, uint64_t played) {
    if (played == 0)
        return FIRST_STEP;
    if (positions->count > MOST_POSITIONS * 4 / 5)
        return played;
    return played * MOST_POSITIONS / (positions->count + 1);
}

// Each step is a job of its own, so that a resumed run takes the same steps.
Forecast learn_forecast(Runner *runner, const Settings *settings, uint64_t seed, uint64_t games,
                        double from, double to) {
    SCOPED(positions_free) PositionTally positions = {.gauge_count = settings->rules->gauge_count};
    const Watch watch = {0};
    Counts outcomes = {0};
    for (uint64_t played = 0; !runner_stopped(runner); played = counts_total(&outcomes)) {
        uint64_t goal = least_u64(games, games_with_room(&positions, played));
        if (goal <= played)
            break;
        SCOPED(job_free) Job job = job_new(settings, 1, seed, MOST_GAMES + goal);
        job_follow(&job, &watch);
        job.played = MOST_GAMES + played;
        runner_begin_job(runner, &job, job.goal);
        while (!job_done(&job) && !runner_stopped(runner)) {
            runner_round(runner, (Job *[]){&job}, 1);
            runner_forecast(runner,
                            from + (to - from) * (double)(job.played - MOST_GAMES) / (double)games);
        }
        runner_end_job(runner, &job);
        counts_add(&outcomes, &job.tallies->outcomes);
        positions_absorb(&positions, &job.courses.positions);
    }
    return forecast_learn(&positions, outcomes);
}
