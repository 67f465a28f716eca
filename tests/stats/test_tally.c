#include "stats/summary.h"
#include "support/testing.h"

static void add_game(Tally *tally, Outcome outcome, int32_t value) {
    tally_add(tally, &(GameResult){.outcome = outcome, .metrics = {value}});
}

static void add_games(Tally *tally, Outcome outcome, int32_t value, uint64_t games) {
    tally->outcomes.games[outcome] += games;
    histogram_at(&tally->metrics[0].histogram, value)->games[outcome] += games;
}

TEST(a_summary_matches_figures_worked_on_paper) {
    Tally tally = tally_new(1);
    for (int value = 100; value >= 1; value--)
        add_game(&tally, value <= 30 ? WIN_A : UNFINISHED, value);
    Summary summary = summarise(&tally, 0.95);
    const MetricSummary *metric = summary.metrics;
    assert_int_equal(summary.games, 100);
    assert_near(summary.rates[WIN_A].value, 0.3, 0);
    assert_near(summary.rates[DRAW].value, 0, 0);
    assert_near(summary.rates[UNFINISHED].value, 0.7, 0);
    assert_near(metric->mean.value, 50.5, 0);
    assert_near(metric->sd, sqrt(100 * 101 / 12.0), 1e-12);
    double margin = hypot(1.984217 * metric->sd / 10, 0.0369935 * 49.5);
    assert_near(metric->mean.high, 50.5 + margin, 1e-5);
    assert_near(metric->mean.low, 50.5 - margin, 1e-5);
    assert_near(metric->mean_given[WIN_A], 15.5, 0);
    assert_true(isnan(metric->mean_given[WIN_B]));
    const int32_t ranks[] = {metric->min, metric->p5, metric->median, metric->p95, metric->max};
    assert_memory_equal(ranks, ((int32_t[]){1, 5, 50, 95, 100}), sizeof ranks);
    summary_free(&summary);
    tally_free(&tally);
}

TEST(one_game_gives_a_mean_without_bounds) {
    Tally tally = tally_new(1);
    add_game(&tally, WIN_B, 7);
    Summary summary = summarise(&tally, 0.95);
    assert_near(summary.metrics->mean.value, 7, 0);
    assert_true(isnan(summary.metrics->mean.low) && isnan(summary.metrics->mean.high));
    assert_int_equal(summary.metrics->p5, 7);
    summary_free(&summary);
    tally_free(&tally);
}

TEST(counts_survive_2_to_the_32_and_sums_2_to_the_64) {
    const uint64_t trillion = 1000000000000;
    Tally whole = tally_new(1), part = tally_new(1);
    add_games(&whole, WIN_A, 0, UINT32_MAX);
    add_game(&whole, WIN_A, 0);
    assert_int_equal(tally_games(&whole), UINT64_C(1) << 32);
    add_games(&part, WIN_A, 0, trillion / 4 - tally_games(&whole));
    add_games(&part, WIN_B, INT32_MAX, trillion / 4 * 3);
    tally_absorb(&whole, &part);

    Summary summary = summarise(&whole, 0.95);
    assert_int_equal(summary.games, trillion);
    assert_near(summary.rates[WIN_A].value, 0.25, 0);
    assert_true(summary.metrics->sum == (Int128)INT32_MAX * (trillion / 4 * 3));
    assert_near(summary.metrics->mean.value, 0.75 * INT32_MAX, 1e-3);
    assert_near(summary.metrics->sd, sqrt(0.25 * 0.75) * INT32_MAX, 1e-2);
    assert_int_equal(summary.metrics->p5, 0);
    assert_int_equal(summary.metrics->median, INT32_MAX);
    summary_free(&summary);
    tally_free(&whole);
}

TEST(differences_from_a_rival_survive_2_to_the_64) {
    Tally tally = tally_new(1);
    for (int i = 0; i < 8; i++)
        tally_add_difference(
            &tally, &(GameResult){.outcome = WIN_A},
            &(GameResult){.outcome = i < 3 ? WIN_A : DRAW, .metrics = {INT32_MAX}});
    assert_int_equal(counts_total(&tally.agreed), 3);
    assert_true(tally.metrics->squared_differences == (Uint128)INT32_MAX * INT32_MAX * 8);
    tally_free(&tally);
}

TEST(sharing_games_among_tallies_changes_nothing) {
    Tally alone = tally_new(1), whole = tally_new(1),
          parts[] = {tally_new(1), tally_new(1), tally_new(1)};
    Rng rng = rng_for_game(1, 1);
    Int128 sum = 0;
    for (int game = 0; game < 20000; game++) {
        int32_t value = rng_below(&rng, INT32_MAX >> rng_below(&rng, 31));
        add_game(&alone, (Outcome)(game % OUTCOME_COUNT), value);
        add_game(&parts[rng_below(&rng, COUNT_OF(parts))], (Outcome)(game % OUTCOME_COUNT), value);
        sum += (uint32_t)value;
    }
    for (int i = 0; i < COUNT_OF(parts); i++)
        tally_absorb(&whole, &parts[i]);

    Summary expected = summarise(&alone, 0.95), found = summarise(&whole, 0.95);
    assert_true(found.metrics->sum == sum);
    assert_memory_equal(&found.outcomes, &expected.outcomes, sizeof(Counts));
    assert_int_equal(found.metrics->bin_count, expected.metrics->bin_count);
    for (size_t i = 0; i < found.metrics->bin_count; i++) {
        const Bin *bin = &found.metrics->bins[i];
        assert_true(i == 0 || bin[-1].value < bin->value);
        assert_int_equal(bin->value, expected.metrics->bins[i].value);
        assert_memory_equal(&bin->counts, &expected.metrics->bins[i].counts, sizeof(Counts));
    }
    summary_free(&expected);
    summary_free(&found);
    tally_free(&alone);
    tally_free(&whole);
}

TEST(a_percentile_is_the_least_value_that_covers_its_share) {
    const int percents[] = {5, 50, 95};
    Tally tally = tally_new(1);
    for (int games = 1; games <= 120; games++) {
        add_game(&tally, WIN_A, games); // so each value is also its rank
        Summary summary = summarise(&tally, 0.95);
        const int32_t found[] = {summary.metrics->p5, summary.metrics->median,
                                 summary.metrics->p95};
        for (int i = 0; i < COUNT_OF(percents); i++)
            require(100 * found[i] >= percents[i] * games &&
                        100 * (found[i] - 1) < percents[i] * games,
                    "percentile %d of 1 to %d is not %d", percents[i], games, found[i]);
        summary_free(&summary);
    }
    tally_free(&tally);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_summary_matches_figures_worked_on_paper),
        cmocka_unit_test(one_game_gives_a_mean_without_bounds),
        cmocka_unit_test(counts_survive_2_to_the_32_and_sums_2_to_the_64),
        cmocka_unit_test(differences_from_a_rival_survive_2_to_the_64),
        cmocka_unit_test(sharing_games_among_tallies_changes_nothing),
        cmocka_unit_test(a_percentile_is_the_least_value_that_covers_its_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
