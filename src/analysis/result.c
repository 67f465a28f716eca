#include "analysis/result.h"

enum { FIRST_LOOK = 1024 };

const char *const stopped_by_names[] = {"games", "precision", "interrupt"};

Result result_new(const Scenario *scenario, size_t point, double confidence) {
    Result result = {.scenario = scenario,
                     .point = point,
                     .settings = settings_copy(&scenario->settings),
                     .confidence = confidence};
    grid_apply(&scenario->vary, point, &result.settings);
    return result;
}

void result_free(Result *result) {
    settings_free(&result->settings);
    summary_free(&result->summary);
}

uint64_t next_look(Effort effort, uint64_t played) {
    if (effort.precision == 0)
        return effort.games;
    uint64_t look = FIRST_LOOK;
    while (look <= played)
        look += look / 4;
    return least_u64(look, effort.games);
}
