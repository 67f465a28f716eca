#include "analysis/result.h"

#include "rules/counts.h"

#include <math.h>
#include <stdlib.h>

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

void result_summarise(Result *result, const Tally *tally) {
    const RuleSet *rules = result->settings.rules;
    result->summary = summarise(tally, result->confidence);
    for (int metric = first_count(rules); metric < rules->metric_count; metric++)
        summary_take_as_rate(&result->summary, metric);
}

void result_free(Result *result) {
    settings_free(&result->settings);
    mixture_free(&result->mixture);
    summary_free(&result->summary);
    timeline_free(result->timeline);
    result->timeline = NULL;
}

void results_free(Result *results, size_t count) {
    for (size_t i = 0; i < count; i++)
        result_free(&results[i]);
    free(results);
}

uint64_t next_look(Effort effort, uint64_t played) {
    if (effort.precision == 0)
        return effort.games;
    uint64_t look = FIRST_LOOK;
    while (look <= played)
        look += look / 4;
    return least_u64(look, effort.games);
}

double share_of_effort(Effort effort, uint64_t played, double half_width) {
    double needed = (double)effort.games;
    if (effort.precision > 0) // the width shrinks as the root of the games
        needed = fmin(needed, (double)played * pow(half_width / effort.precision, 2));
    return (double)played / fmax(needed, (double)next_look(effort, played));
}

uint64_t games_for_precision(Effort effort, double z) {
    return (uint64_t)ceil(pow(z / 2 / effort.precision, 2));
}

uint64_t most_games_needed(Effort effort, double z) {
    if (effort.precision == 0)
        return effort.games;
    return next_look(effort, games_for_precision(effort, z));
}
