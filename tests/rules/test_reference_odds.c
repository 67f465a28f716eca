// reference-odds.json holds, for a number of scenarios, the mean and standard deviation of each
// figure over many games. They come from a separate simulation of the same rules, which rolled
// every die singly and shares no code with this program. Run from the project's root.
#include "base/names.h"
#include "base/read/source.h"
#include "batch/runner.h"
#include "scenario/check.h"
#include "scenario/load.h"
#include "scenario/scenario.h"
#include "stats/summary.h"
#include "support/testing.h"

#include <cJSON.h>
#include <string.h>

#define REFERENCE_FILE "tests/rules/reference-odds.json"
#define MOST_STANDARD_ERRORS 4.5

// The reference runs were longer for quicker games, and ours follow them.
enum { THEIR_GAMES_FOR_EACH_OF_OURS = 25 };

static double mean_of(const RuleSet *rules, const Summary *summary, const char *figure) {
    int outcome = name_index(figure, outcome_names);
    if (outcome >= 0)
        return summary->rates[outcome].value;
    for (int i = 0; i < rules->metric_count; i++)
        if (strcmp(rules->metrics[i].name, figure) == 0)
            return summary->metrics[i].mean.value;
    return NAN;
}

static Summary play(const Settings *settings, uint64_t games) {
    Runner *runner = runner_new(1, (RunnerHooks){0});
    Job job = job_new(settings, 1, DEFAULT_SEED, games);
    assert_true(runner_finish(runner, (Job *[]){&job}, 1));
    Summary summary = summarise(job.tallies, 0.95);
    job_free(&job);
    runner_free(runner);
    return summary;
}

static void require_figures(const RuleSet *rules, const Summary *summary, const cJSON *figures,
                            double their_games) {
    assert_true(cJSON_GetArraySize(figures) > 0);
    const cJSON *figure = NULL;
    cJSON_ArrayForEach(figure, figures) {
        double expected = cJSON_GetNumberValue(cJSON_GetArrayItem(figure, 0));
        double sd = cJSON_GetNumberValue(cJSON_GetArrayItem(figure, 1));
        double error = sd * sqrt(1 / their_games + 1 / (double)summary->games);
        double found = mean_of(rules, summary, figure->string);
        require(fabs(found - expected) <= MOST_STANDARD_ERRORS * error,
                "%s is %g, not %g: %.1f standard errors away", figure->string, found, expected,
                fabs(found - expected) / error);
    }
}

static void case_matches(void **state) {
    const cJSON *reference = *state;
    char *text = cJSON_Print(cJSON_GetObjectItem(reference, "scenario"));
    Scenarios scenarios = {0};
    Faults faults = {0};
    require(scenarios_load_text(&scenarios, REFERENCE_FILE, text, strlen(text), &faults) &&
                scenario_check(scenarios.items, &faults),
            "%s", text_string(&faults.text));
    const Settings *settings = &scenarios.items->settings;
    double their_games = cJSON_GetNumberValue(cJSON_GetObjectItem(reference, "games"));
    Summary summary = play(settings, (uint64_t)their_games / THEIR_GAMES_FOR_EACH_OF_OURS);
    require_figures(settings->rules, &summary, cJSON_GetObjectItem(reference, "mean_and_sd"),
                    their_games);
    summary_free(&summary);
    scenarios_free(&scenarios);
    free(text);
}

int main(void) {
    Arena memory = {0};
    Faults faults = {0};
    const Source *source = source_read(&memory, REFERENCE_FILE, "reference", 1, NOWHERE, &faults);
    cJSON *cases = source ? cJSON_Parse(source->text) : NULL;
    size_t count = (size_t)cJSON_GetArraySize(cases);
    require(count > 0, "no cases in %s. %s", REFERENCE_FILE, text_string(&faults.text));

    struct CMUnitTest *tests = arena_allocate(&memory, count, sizeof *tests), *test = tests;
    cJSON *reference = NULL;
    cJSON_ArrayForEach(reference, cases) {
        char *name = cJSON_PrintUnformatted(cJSON_GetObjectItem(reference, "scenario"));
        *test++ = (struct CMUnitTest){.name = arena_text(&memory, name, strlen(name)),
                                      .test_func = case_matches,
                                      .initial_state = reference};
        free(name);
    }
    int failures = _cmocka_run_group_tests("reference odds", tests, count, NULL, NULL);
    cJSON_Delete(cases);
    arena_free(&memory);
    return failures > 0;
}
