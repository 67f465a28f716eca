// Intervals hold the truth as often as they claim, and a series is its points played alone.
#include "analysis/compare.h"
#include "analysis/series.h"
#include "support/known_odds.h"
#include "support/testing.h"

enum { SEEDS = 1500 };

static bool holds(Estimate estimate, double truth) {
    return estimate.low <= truth && truth <= estimate.high;
}

// Within 3.5 standard errors of the claim. Counts of rare games are too coarse to meet it exactly,
// so their intervals may hold more often.
static void assert_coverage(const char *what, int held, double confidence, bool rare) {
    double share = (double)held / SEEDS, slack = 3.5 * sqrt(confidence * (1 - confidence) / SEEDS);
    require(share >= confidence - slack && (rare || share <= confidence + slack),
            "%s: %.3f of intervals hold, not %.3f", what, share, confidence);
}

static void check_run(const char *set, Effort effort, double confidence, bool rare) {
    Runner *runner = runner_new(1, (RunnerHooks){0});
    Scenario scenario = known_scenario(&known_odds_rules, set, "men=4");
    scenario.effort = effort;
    int rates = 0, means = 0;
    for (scenario.seed = 1; scenario.seed <= SEEDS; scenario.seed++) {
        size_t count = 0;
        Result *result = series_collect(runner, &scenario, confidence, &count);
        Estimate rate = result->summary.rates[WIN_A];
        rates += holds(rate, true_rate(&result->settings));
        means += holds(result->summary.metrics[CASUALTIES_A].mean, 4);
        assert_true(effort.precision == 0 || half_width(rate) <= effort.precision);
        results_free(result, count);
    }
    assert_coverage(set, rates, confidence, rare);
    assert_coverage("the mean", means, confidence, false);
    scenario_free(&scenario);
    runner_free(runner);
}

TEST(rates_and_means_cover) {
    check_run("share=0.3", effort_of(1000, 0), 0.95, false);
    check_run("share=0.7", effort_of(1000, 0), 0.8, false);
    check_run("share=0.797", effort_of(1000, 0), 0.95, true);
}

TEST(rates_and_means_cover_when_precision_stops_play) {
    check_run("share=0.3", effort_of(0, 0.02), 0.95, false);
    check_run("share=0.77", effort_of(0, 0.007), 0.95, false);
}

// The second has one man more, so its casualties_a is greater by one.
static void check_pair(const char *first_set, const char *second_set, Effort effort, bool rare) {
    Runner *runner = runner_new(1, (RunnerHooks){0});
    Scenario first = known_scenario(&known_odds_rules, first_set, "");
    Scenario second = known_scenario(&known_odds_rules, second_set, "");
    double truth = true_rate(&second.settings) - true_rate(&first.settings);
    first.effort = effort;
    int rates = 0, means = 0, linked_means = 0;
    for (first.seed = 1; first.seed <= SEEDS; first.seed++) {
        Comparison pair = compare(runner, &first, &second, 0.95);
        rates += holds(pair.outcomes[WIN_A], truth);
        means += holds(pair.metrics[CASUALTIES_A], 1);
        linked_means += holds(pair.metrics[CASUALTIES_B], 3 * truth);
        assert_true(effort.precision == 0 || half_width(pair.outcomes[WIN_A]) <= effort.precision);
        comparison_free(&pair);
    }
    assert_coverage(second_set, rates, 0.95, rare);
    assert_coverage("the paired mean", means, 0.95, false);
    if (!rare) // Student's interval makes no claim for a handful of differences
        assert_coverage("the paired mean that follows the outcome", linked_means, 0.95, false);
    scenario_free(&first);
    scenario_free(&second);
    runner_free(runner);
}

TEST(paired_intervals_cover) {
    check_pair("men=8", "men=9", effort_of(1000, 0), false);
    check_pair("men=8", "men=9 r0=true reroll=true", effort_of(1000, 0), false);
}

TEST(a_paired_rate_covers_when_few_games_differ) {
    check_pair("men=4 share=0.498 span=500", "men=5 share=0.498 span=500", effort_of(1000, 0),
               true);
    check_pair("men=4 share=0.498 span=250", "men=5 share=0.498 span=250", effort_of(1000, 0),
               true);
}

TEST(paired_intervals_cover_when_precision_stops_play) {
    check_pair("men=8", "men=9", effort_of(0, 0.01), false);
    check_pair("men=8", "men=9 r0=true reroll=true", effort_of(0, 0.035), false);
}

static void check_series(Effort effort) {
    Runner *team = runner_new(3, (RunnerHooks){0}), *single = runner_new(1, (RunnerHooks){0});
    Scenario scenario = known_scenario(&known_odds_rules, "draws=0.1", "men=0..20 allies=0..9");
    scenario.effort = effort;
    size_t count = 0, one = 0;
    Result *results = series_collect(team, &scenario, 0.95, &count);
    assert_int_equal(count, 210);
    for (size_t point = 0; point < count; point++) {
        Scenario alone = scenario_copy(&scenario);
        grid_apply(&scenario.vary, point, &alone.settings);
        Result *result = series_collect(single, &alone, 0.95, &one);
        const Summary *expected = &result->summary, *found = &results[point].summary;
        assert_memory_equal(&found->outcomes, &expected->outcomes, sizeof(Counts));
        for (int metric = 0; metric < COMMON_METRICS; metric++)
            assert_true(found->metrics[metric].sum == expected->metrics[metric].sum);
        results_free(result, one);
        scenario_free(&alone);
    }
    results_free(results, count);
    scenario_free(&scenario);
    runner_free(team);
    runner_free(single);
}

TEST(each_point_of_a_series_equals_that_point_alone) {
    check_series(effort_of(500, 0));
    check_series(effort_of(0, 0.02));
}

// Without draws the two sides' intervals are equally wide, and either would do.
TEST(precision_is_that_of_side_a_when_games_are_drawn) {
    Runner *runner = runner_new(1, (RunnerHooks){0});
    Scenario scenario = known_scenario(&known_odds_rules, "draws=0.5", "men=2..18");
    scenario.effort = effort_of(0, 0.01);
    size_t count = 0;
    Result *results = series_collect(runner, &scenario, 0.95, &count);
    assert_int_equal(count, 17);
    FOR_EACH (result, results, count) {
        assert_int_equal(result->stopped_by, STOPPED_BY_PRECISION);
        assert_true(half_width(result->summary.rates[WIN_A]) <= 0.01);
    }
    results_free(results, count);
    scenario_free(&scenario);
    runner_free(runner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rates_and_means_cover),
        cmocka_unit_test(rates_and_means_cover_when_precision_stops_play),
        cmocka_unit_test(paired_intervals_cover),
        cmocka_unit_test(a_paired_rate_covers_when_few_games_differ),
        cmocka_unit_test(paired_intervals_cover_when_precision_stops_play),
        cmocka_unit_test(each_point_of_a_series_equals_that_point_alone),
        cmocka_unit_test(precision_is_that_of_side_a_when_games_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
