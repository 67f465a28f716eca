// The best tactics of real games, from a poor start, against a sweep of all that can matter. With
// WHOLE=1 in the environment there are forty seeds of each.
#include "analysis/best/best.h"
#include "analysis/series.h"
#include "games/list.h"
#include "scenario/set.h"
#include "support/testing.h"

enum { FINALISTS = 6, GAMES_FOR_THE_TRUTH = 200000, WHOLE_SEEDS = 40 };

typedef struct {
    const char *game;
    int side, seeds;
    uint64_t games; // for each point of the sweep
    const char *const *start, *const *sweep;
} Case;

static double own_score(const Summary *summary, int side) {
    double score = score_of(&summary->outcomes, 0).value;
    return side ? 1 - score : score;
}

static Summary true_odds(Runner *runner, const Settings *settings) {
    SCOPED(job_free) Job job = job_new(settings, 1, 1000, GAMES_FOR_THE_TRUTH);
    runner_finish(runner, (Job *[]){&job}, 1);
    return summarise(job.tallies, DEFAULT_CONFIDENCE);
}

static double best_of_sweep(Runner *runner, Arena *memory, const Scenario *start,
                            const Case *test) {
    SCOPED(scenario_free) Scenario sweep = scenario_copy(start);
    sweep.effort = effort_of(test->games, 0);
    for (const char *const *axis = test->sweep; *axis; axis++)
        assert_true(grid_read(memory, &sweep.vary, &sweep.settings, *axis, NOWHERE, &(Faults){0}));
    size_t count = 0;
    Result *results = series_collect(runner, &sweep, DEFAULT_CONFIDENCE, &count);
    double best = 0, taken = INFINITY;
    for (int i = 0; i < FINALISTS; i++) {
        const Result *next = NULL;
        FOR_EACH (result, results, count)
            if (own_score(&result->summary, test->side) < taken &&
                (!next ||
                 own_score(&result->summary, test->side) > own_score(&next->summary, test->side)))
                next = result;
        require(next, "the sweep has too few different results");
        taken = own_score(&next->summary, test->side);
        SCOPED(summary_free) Summary truth = true_odds(runner, &next->settings);
        best = fmax(best, own_score(&truth, test->side));
    }
    results_free(results, count);
    return best;
}

static void try_case(const Case *test) {
    SCOPED(arena_free) Arena memory = {0};
    SCOPED(scenario_free) Scenario scenario = scenario_new(find_rule_set(test->game));
    for (const char *const *change = test->start; *change; change++)
        assert_true(scenario_set(&memory, &scenario, *change, NOWHERE, &(Faults){0}));
    Runner *runner = runner_new(1, (RunnerHooks){0});
    double top = best_of_sweep(runner, &memory, &scenario, test), flattery = 0;
    BestQuestion question = {.scenario = &scenario,
                             .tolerance = DEFAULT_BEST_TOLERANCE,
                             .confidence = DEFAULT_CONFIDENCE};
    question.tactics[test->side] = tactics_of(&scenario.settings, test->side, &(Grid){0});
    int seeds = getenv("WHOLE") ? WHOLE_SEEDS : test->seeds, near = 0;
    for (scenario.seed = 1; scenario.seed <= (uint64_t)seeds; scenario.seed++) {
        Best *best = find_best(runner, &memory, &question);
        SCOPED(summary_free) Summary truth = true_odds(runner, &best->after.settings);
        assert_true(own_score(&best->before.summary, test->side) < top - 0.02);
        near += own_score(&truth, test->side) >= top - 0.01;
        flattery +=
            (own_score(&best->mixed.summary, test->side) - own_score(&truth, test->side)) / seeds;
        best_free(best);
    }
    print_message("%s: %d of %d within a point of %.1f%%; reported %+.2f points above the truth\n",
                  test->game, near, seeds, 100 * top, 100 * flattery);
    assert_true(near >= 0.95 * seeds);
    assert_near(flattery, 0,
                3 * 0.5 * sqrt(1.0 / GAMES_FOR_THE_TRUTH + 1.0 / DEFAULT_GAMES / seeds));
    tactics_free(&question.tactics[test->side]);
    runner_free(runner);
}

TEST(the_jocks) {
    try_case(
        &(Case){"heliograph", 0, 10, 10000, STRINGS("rapid_fire_at=13", "return_fire=false"),
                STRINGS("rapid_fire_at=2..13", "rapid_fire_snipers_at=1..7", "return_fire=all")});
}

TEST(the_zulus) {
    try_case(&(Case){"rorkes-drift-1970", 1, 2, 4000,
                     STRINGS("resurrections=6", "zones_attacked=2", "zulu_target=in_order",
                             "revive_on=any_pass", "retreat_below=8"),
                     STRINGS("zones_attacked=1..4", "zulu_target=all", "revive_on=all",
                             "retreat_below=0,1,2,3,4,6,8,12")});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_jocks), cmocka_unit_test(the_zulus)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
