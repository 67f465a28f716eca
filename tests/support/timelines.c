#include "support/timelines.h"

#include "analysis/series.h"

static bool keep(void *owner, const Result *result, void *draft) {
    (void)draft;
    *(Followed *)owner =
        (Followed){result->summary.outcomes, duplicate(result->timeline, sizeof(Timeline))};
    result->timeline->memory = (Arena){0};
    return true;
}

Followed follow_games(const Settings *settings, uint64_t games, uint64_t seed, Asked asked) {
    Scenario scenario = {.settings = *settings, .seed = seed, .effort = effort_of(games, 0)};
    Followed followed = {0};
    Runner *runner = runner_new(1, (RunnerHooks){0});
    series_play(runner, &(Series){&scenario, 1, DEFAULT_CONFIDENCE, .asked = &asked},
                &(Consumer){.deliver = keep, .owner = &followed});
    runner_free(runner);
    return followed;
}
