// Intervals hold the truth as often as they claim, and a series is its points played alone.
#include "analysis/compare.h"
#include "analysis/series.h"
#include "support/known_odds.h"
#include "support/testing.h"

#include <string.h>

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
    // Close pairs leave room for one that parts widely, which this game never has. Their interval
    // then holds more often than it claims, but must still gain much from the pairing.
    bool close_pairs = !strstr(second_set, "reroll");
    int rates = 0, means = 0, linked_means = 0;
    for (first.seed = 1; first.seed <= SEEDS; first.seed++) {
        Comparison pair = compare(runner, &first, &second, 0.95);
        rates += holds(pair.outcomes[WIN_A], truth);
        means += holds(pair.metrics[CASUALTIES_A], 1);
        Estimate alone = pair.results[0].summary.metrics[CASUALTIES_A].mean;
        assert_true(!close_pairs || half_width(pair.metrics[CASUALTIES_A]) < half_width(alone) / 2);
        linked_means += holds(pair.metrics[CASUALTIES_B], 3 * truth);
        assert_true(effort.precision == 0 || half_width(pair.outcomes[WIN_A]) <= effort.precision);
        comparison_free(&pair);
    }
    assert_coverage(second_set, rates, 0.95, rare);
    assert_coverage("the paired mean", means, 0.95, close_pairs);
    assert_coverage("the paired mean that follows the outcome", linked_means, 0.95, rare);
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

enum { FEW_GAMES = 100, RARE_SEEDS = 500 };

// So many of a hundred games are expected to have the rare event.
static const double rare_counts[] = {0.05, 0.17, 0.54, 1, 2, 3, 5, 8, 12, 20};

// An interval that is given must have some width. To give none is to make no false claim.
static bool misleads(Estimate estimate, double truth) {
    assert_false(estimate.low >= estimate.high);
    return !isnan(estimate.low) && !holds(estimate, truth);
}

static void assert_seldom(const char *what, double count, int misled) {
    require(misled <= RARE_SEEDS / 10, "%s, with %g in 100 games: %d of %d intervals miss", what,
            count, misled, RARE_SEEDS);
}

// Worked out exactly, so that no narrow dip between two counts can hide.
TEST(a_rate_covers_however_rare_or_common) {
    double z = normal_critical(0.95);
    for (int step = 1; step <= 5000; step++) {
        double rate = step / 10000.0, chance = pow(1 - rate, FEW_GAMES), held = 0, mirrored = 0;
        for (uint64_t wins = 0; wins <= FEW_GAMES; wins++) {
            held += chance * holds(wilson(wins, FEW_GAMES, z), rate);
            mirrored += chance * holds(wilson(FEW_GAMES - wins, FEW_GAMES, z), 1 - rate);
            chance *= rate / (1 - rate) * (double)(FEW_GAMES - wins) / (double)(wins + 1);
        }
        require(fmin(held, mirrored) >= 0.92, "a rate of %g is held %.3f of the time", rate,
                fmin(held, mirrored));
    }
}

// A metric that is `usual` but for the rare event, whose size is the product of so many d100s.
static void check_rare_metric(double count, int32_t usual, int sign, int dice) {
    double truth = usual + sign * count / FEW_GAMES * pow(50.5, dice);
    int means = 0, conditional_means = 0, given = 0;
    for (uint64_t seed = 1; seed <= RARE_SEEDS; seed++) {
        SCOPED(tally_free) Tally tally = tally_new(1);
        for (uint64_t game = 0; game < FEW_GAMES; game++) {
            Rng rng = rng_for_game(seed, game);
            int32_t size = rng_below(&rng, FEW_GAMES * 100) < lround(count * 100);
            for (int die = 0; die < dice; die++)
                size *= roll_die(&rng, 100);
            tally_add(&tally,
                      &(GameResult){game % 2 ? WIN_A : WIN_B, .metrics = {usual + sign * size}});
        }
        SCOPED(summary_free) Summary summary = summarise(&tally, 0.95);
        means += misleads(summary.metrics->mean, truth);
        conditional_means += misleads(mean_under(&summary, 0, WIN_A), truth);
        given += !isnan(summary.metrics->mean.low);
    }
    assert_seldom("a mean", count, means);
    assert_seldom("a conditional mean", count, conditional_means);
    assert_true(count < 20 || given > RARE_SEEDS * 9 / 10);
}

TEST(a_mean_covers_or_has_no_interval_when_the_metric_is_rare_and_large) {
    FOR_EACH (count, rare_counts, COUNT_OF(rare_counts)) {
        check_rare_metric(*count, 0, 1, 0);
        check_rare_metric(*count, 0, 1, 3);
        check_rare_metric(*count, 10000, -1, 2);
        check_rare_metric(*count, 0, -1, 3);
        check_rare_metric(*count, -5, 1, 1);
    }
}

// The difference of two d6, shifted to lie below zero, about it, or at the end of what is allowed.
TEST(a_mean_covers_when_the_metric_is_negative) {
    static const int32_t shifts[] = {-20, -1, 0, 5 - LARGEST_METRIC};
    FOR_EACH (shift, shifts, COUNT_OF(shifts)) {
        int held = 0;
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            SCOPED(tally_free) Tally tally = tally_new(1);
            for (uint64_t game = 0; game < 400; game++) {
                Rng rng = rng_for_game(seed, game);
                int32_t first = roll_die(&rng, 6);
                tally_add(&tally, &(GameResult){.metrics = {*shift + (first - roll_die(&rng, 6))}});
            }
            SCOPED(summary_free) Summary summary = summarise(&tally, 0.95);
            held += holds(summary.metrics->mean, *shift);
        }
        assert_coverage(shortf("a mean of %d", *shift).text, held, 0.95, false);
    }
}

// Side A wins `count` more games in the second. Those alone differ, by 3 in casualties_b.
static void check_rare_difference(Runner *runner, double share, double count) {
    Scenario first = known_scenario(&known_odds_rules, shortf("share=%g", share).text, "");
    Scenario second =
        known_scenario(&known_odds_rules, shortf("share=%g", share + count / FEW_GAMES).text, "");
    first.effort = effort_of(FEW_GAMES, 0);
    int rates = 0, means = 0;
    for (first.seed = 1; first.seed <= RARE_SEEDS; first.seed++) {
        Comparison pair = compare(runner, &first, &second, 0.95);
        rates += misleads(pair.outcomes[WIN_A], count / FEW_GAMES);
        means += misleads(pair.metrics[CASUALTIES_B], 3 * count / FEW_GAMES);
        assert_true(share == 0 || !isnan(pair.metrics[CASUALTIES_B].low));
        comparison_free(&pair);
    }
    assert_seldom("a difference of rates", count, rates);
    assert_seldom("a difference of means", count, means);
    scenario_free(&first);
    scenario_free(&second);
}

TEST(a_difference_covers_when_few_games_differ_or_none) {
    Runner *runner = runner_new(1, (RunnerHooks){0});
    FOR_EACH (count, rare_counts, COUNT_OF(rare_counts)) {
        check_rare_difference(runner, 0.5, *count);
        check_rare_difference(runner, 0, *count);
    }
    runner_free(runner);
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
        cmocka_unit_test(a_rate_covers_however_rare_or_common),
        cmocka_unit_test(a_mean_covers_or_has_no_interval_when_the_metric_is_rare_and_large),
        cmocka_unit_test(a_mean_covers_when_the_metric_is_negative),
        cmocka_unit_test(a_difference_covers_when_few_games_differ_or_none),
        cmocka_unit_test(each_point_of_a_series_equals_that_point_alone),
        cmocka_unit_test(precision_is_that_of_side_a_when_games_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
