// The tallies of how games went, against plain counts and in any order.
#include "dice/dice.h"
#include "stats/course/timeline.h"
#include "support/testing.h"

#include <string.h>

enum { VALUES = 500 };

static int by_value(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) -
           (*(const int32_t *)a < *(const int32_t *)b);
}

static void assert_same_bytes(Text first, Text second) {
    assert_int_equal(first.length, second.length);
    assert_memory_equal(first.bytes, second.bytes, first.length);
    text_free(&first);
    text_free(&second);
}

static Text packed_spread(const Spread *spread) {
    Text bytes = {0};
    pack_spread(&bytes, spread);
    return bytes;
}

TEST(a_spread_is_the_same_in_any_order_and_its_percentiles_are_within_a_bin) {
    for (uint64_t trial = 0; trial < 300; trial++) {
        Rng rng = rng_for_game(1, trial);
        int range = 1 << rng_below(&rng, 30), low = rng_below(&rng, 2 * range) - range;
        const Spread empty = {.most_bins = 32, .kinds = 1};
        Spread whole = empty, parts[3] = {empty, empty, empty};
        int32_t values[VALUES];
        Int128 sum = 0;
        FOR_EACH (value, values, VALUES) {
            *value = low + rng_below(&rng, 1 + rng_below(&rng, range));
            sum += *value;
            spread_add(&whole, *value, 0, 1);
        }
        qsort(values, VALUES, sizeof *values, by_value);
        for (int i = VALUES - 1; i >= 0; i--)
            spread_add(&parts[i * 3 / VALUES], values[i], 0, 1);
        spread_absorb(&parts[2], &parts[0]);
        spread_absorb(&parts[2], &parts[1]);
        assert_same_bytes(packed_spread(&whole), packed_spread(&parts[2]));
        assert_true(whole.sum == sum && spread_bins(&whole) <= 32);
        assert_true(values[VALUES - 1] - values[0] >= 32 || whole.shift == 0);
        for (int percent = 5; percent < 100; percent += 45)
            assert_true(abs(spread_percentile(&whole, (uint64_t)percent) -
                            values[VALUES * percent / 100 - 1]) < 1 << whole.shift);
        spread_free(&whole);
        spread_free(&parts[2]);
    }
}

TEST(periods_follow_each_other_and_a_game_gives_one_stage_of_each) {
    for (uint64_t game = 1; game < 6; game++) {
        int given = 0;
        for (int stage = 1; stage <= MOST_STAGES; stage++) {
            given += is_learnt_from(stage, game * 1001);
            int step = period_of(stage + 1) - period_of(stage);
            require(step == 0 || (step == 1 && given == period_of(stage) + 1), "stage %d", stage);
        }
        assert_true(given < 600);
    }
}

// Some gauges are too large for the key of a recent visit, and some games too long.
static Outcome make_up_game(uint64_t game, Course *course) {
    Rng rng = rng_for_game(2, game);
    course_begin(course);
    int stages = game % 500 == 0 ? 21500 : rng_below(&rng, 9), lead = 0;
    for (int stage = 0; stage < stages; stage++) {
        int32_t *gauges = course_add_stage(course);
        gauges[0] = lead += rng_below(&rng, 3) - 1;
        for (int i = 1; i < course->gauge_count; i++)
            gauges[i] = rng_below(&rng, game % 7 ? 12 : LARGEST_METRIC);
    }
    return lead > 0 ? WIN_A : lead < 0 ? WIN_B : DRAW;
}

enum { GAMES = 2000 };

static void fill_rows(CourseTally *shared, Backlog *backlog) {
    enum { AT_A_TIME = 7 };
    course_tally_add_rows(shared, rows_needed_by(backlog));
    for (int first = 0; first < rows_needed_by(backlog); first += AT_A_TIME)
        course_tally_fill_rows(shared, backlog, first, first + AT_A_TIME);
    backlog_clear(backlog);
}

static void add_game(CourseTally *own, CourseTally *shared, Backlog *backlog, const Course *course,
                     Outcome outcome, uint64_t game) {
    if (!counts_as_long(own->watch, backlog, course))
        course_tally_add(own, course, outcome, game);
    else if (!course_tally_begin_long(own, backlog, course, outcome))
        fill_rows(shared, backlog);
}

// Deals the games to so many parts, each of which is packed and read back.
static CourseTally tally_in_parts(const Watch *watch, int gauge_count, uint64_t parts,
                                  Counts *outcomes) {
    SCOPED(course_free) Course course = {.gauge_count = gauge_count};
    SCOPED(backlog_free) Backlog backlog = {.most_bytes = 1 << 19};
    CourseTally whole = course_tally_new(watch, gauge_count);
    *outcomes = (Counts){0};
    for (uint64_t first = parts; first > 0; first--) {
        CourseTally fresh = course_tally_new(watch, gauge_count);
        CourseTally part = course_tally_new(watch, gauge_count);
        Counts own = {0};
        for (uint64_t game = first; game <= GAMES; game += parts) {
            Outcome outcome = make_up_game(game, &course);
            add_game(&fresh, &part, &backlog, &course, outcome, game);
            own.games[outcome]++;
        }
        fill_rows(&part, &backlog);
        course_tally_absorb(&part, &fresh);
        SCOPED_TEXT bytes = {0};
        pack_course_tally(&bytes, &part);
        course_tally_free(&part);
        part = course_tally_new(watch, gauge_count);
        Unpacker unpacker = unpacker_of(bytes.bytes, bytes.length);
        assert_true(unpack_course_tally(&unpacker, &part, &own) && unpacker_left(&unpacker) == 0);
        course_tally_absorb(&whole, &part);
        counts_add(outcomes, &own);
    }
    return whole;
}

static Text timeline_bytes(int gauge_count, uint64_t parts) {
    SCOPED(watch_free) Watch watch = {.asked = asked_nothing()};
    Counts outcomes;
    CourseTally tally = tally_in_parts(&watch, gauge_count, parts, &outcomes);
    watch.forecast = forecast_learn(&tally.positions, outcomes);
    watch.standings = standings_of(&watch.forecast, 2);
    course_tally_free(&tally);
    tally = tally_in_parts(&watch, gauge_count, parts, &outcomes);

    SCOPED(course_free) Course course = {.gauge_count = gauge_count};
    double played = 0, sum = 0;
    for (uint64_t game = 1; game <= GAMES; game++) {
        make_up_game(game, &course);
        played += course.stages >= 3;
        sum += course.stages >= 3 ? gauges_after(&course, 3)[gauge_count - 1] : 0;
    }
    Timeline *timeline = timeline_new(&tally, &outcomes, 0.95);
    const Stage *third = &timeline->stages[2], *last = &timeline->stages[timeline->stage_count - 1];
    assert_near(third->played, played, 0);
    assert_near(third->gauges[gauge_count - 1].mean, sum / played, 1e-3);
    assert_true(last->stage == 22000 && !last->gauges && last[-1].played == GAMES / 500);
    double late_sum = 0;
    for (uint64_t game = 500; game <= GAMES; game += 500) {
        make_up_game(game, &course);
        late_sum += gauges_after(&course, last[-1].stage)[0];
    }
    assert_near(last[-1].gauges[0].mean, late_sum / (double)last[-1].played, 1e-9);
    assert_memory_equal(&last->ended, &outcomes, sizeof outcomes);
    timeline_free(timeline);

    Text bytes = {0};
    pack_course_tally(&bytes, &tally);
    course_tally_free(&tally);
    return bytes;
}

// The way of short games serves for a long one too, while it has a row for every stage.
TEST(a_long_game_is_tallied_just_as_a_short_one_would_be) {
    SCOPED(watch_free) Watch watch = {.asked = asked_nothing()};
    Counts outcomes;
    CourseTally whole = tally_in_parts(&watch, 3, 1, &outcomes);
    watch.forecast = forecast_learn(&whole.positions, outcomes);
    watch.standings = standings_of(&watch.forecast, 2);
    watch.asked.after = 550;
    course_tally_free(&whole);

    SCOPED(course_free) Course course = {.gauge_count = 3};
    SCOPED(backlog_free) Backlog backlog = {.most_bytes = 1 << 19};
    Text bytes[2] = {0};
    for (int as_long = 0; as_long < 2; as_long++) {
        whole = course_tally_new(&watch, 3);
        CourseTally own = course_tally_new(&watch, 3);
        for (uint64_t game = 1; game <= GAMES_IN_A_BACKLOG + 9; game++) {
            Outcome outcome = make_up_game(500 * game, &course);
            course.stages = 20 + (int)(game * 97 % 700);
            if (as_long)
                add_game(&own, &whole, &backlog, &course, outcome, game);
            else
                course_tally_add(&own, &course, outcome, game);
        }
        fill_rows(&whole, &backlog);
        course_tally_absorb(&whole, &own);
        pack_course_tally(&bytes[as_long], &whole);
        course_tally_free(&whole);
    }
    assert_same_bytes(bytes[0], bytes[1]);
}

TEST(a_timeline_does_not_depend_on_how_its_games_were_shared_out) {
    const int gauge_counts[] = {2, 5, MOST_GAUGES};
    FOR_EACH (count, gauge_counts, COUNT_OF(gauge_counts))
        assert_same_bytes(timeline_bytes(*count, 1), timeline_bytes(*count, 3));
}

// Neither gauge tells much alone, and the last two tell nothing.
TEST(a_forecast_finds_what_two_gauges_tell_together) {
    SCOPED(positions_free) PositionTally positions = {.gauge_count = 4};
    for (uint64_t game = 0; game < 5000; game++) {
        Rng rng = rng_for_game(3, game);
        int32_t both = rng_below(&rng, 1000), lead = rng_below(&rng, 11);
        uint32_t games[OUTCOME_COUNT] = {0};
        games[rng_below(&rng, 10) < lead ? WIN_A : WIN_B] = 1;
        positions_add(&positions, 0, (int32_t[]){both + lead, 3 * both, 7, 6 * both}, games);
    }
    SCOPED(forecast_free) Forecast forecast = forecast_learn(&positions, (Counts){0});
    for (int lead = 0; lead <= 10; lead += 2) {
        const Counts *kind =
            &forecast.kinds[forecast_kind(&forecast, 1, (int32_t[]){500 + lead, 1500, 7, 3000})];
        assert_near((double)kind->games[WIN_A] / (double)counts_total(kind), lead / 10.0, 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spread_is_the_same_in_any_order_and_its_percentiles_are_within_a_bin),
        cmocka_unit_test(periods_follow_each_other_and_a_game_gives_one_stage_of_each),
        cmocka_unit_test(a_long_game_is_tallied_just_as_a_short_one_would_be),
        cmocka_unit_test(a_timeline_does_not_depend_on_how_its_games_were_shared_out),
        cmocka_unit_test(a_forecast_finds_what_two_gauges_tell_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
