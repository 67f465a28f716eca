// Tuning on curves whose true answers are known, each over many seeds.
#include "analysis/tune.h"
#include "support/known_odds.h"
#include "support/testing.h"

enum { SEEDS = 20, FIFTH_OF_A_SWEEP = 21 * DEFAULT_GAMES / 5 };

// A question, and what must come of it. Values are those of the first varied parameter.
typedef struct {
    const char *set, *vary, *target, *where, *cases; // no target means an even game
    TuneStatus status;
    bool may_tie;
    double best, other, within; // a tie must name both `best` and `other`
    Miss miss;
    int direction;
    uint64_t most_games;
} Case;

typedef struct {
    Scenario scenario;
    Grid cases;
    Condition where;
    Tuning tuning;
} Trial;

static Condition condition_of(const char *text) {
    Condition condition;
    Faults faults = {0};
    assert_true(condition_read(&known_odds_rules, text, &condition, NOWHERE, &faults));
    return condition;
}

static const Answer *ask(Trial *trial, const Case *test, uint64_t seed, int threads) {
    trial->scenario = known_scenario(&known_odds_rules, test->set, test->vary);
    trial->scenario.seed = seed;
    trial->cases = known_grid(&trial->scenario.settings, test->cases ? test->cases : "");
    if (test->where)
        trial->where = condition_of(test->where);
    Condition aim = condition_of(test->target ? test->target : "win_a=50%");
    Target target = {.even = !test->target, .measure = aim.measure, .value = aim.low};
    TuneQuestion question = {&trial->scenario,          &trial->cases, target,
                             default_tolerance(target), 0.95,          &trial->where,
                             test->where != NULL,       NULL};
    Runner *runner = runner_new(threads, (RunnerHooks){0});
    tune(runner, &question, &trial->tuning);
    assert_int_equal(trial->tuning.games, runner_games(runner));
    runner_free(runner);
    return trial->tuning.answers;
}

static void trial_free(Trial *trial) {
    tuning_free(&trial->tuning);
    grid_free(&trial->cases);
    scenario_free(&trial->scenario);
}

static double value_at(const Trial *trial, size_t point) {
    return grid_value(&trial->tuning.grid, point, 0).number;
}

static bool names(const Trial *trial, const Answer *answer, double value, double within) {
    bool named = fabs(value_at(trial, answer->best) - value) <= within;
    for (size_t i = 0; i < answer->tie_count; i++)
        named |= fabs(value_at(trial, answer->ties[i]) - value) <= within;
    return named;
}

static double true_distance(const Trial *trial, size_t point) {
    Settings settings = settings_copy(&trial->scenario.settings);
    grid_apply(&trial->tuning.grid, point, &settings);
    double rate = true_rate(&settings);
    settings_free(&settings);
    return fabs(rate - trial->tuning.question.target.value);
}

static const char *fault_in(const Trial *trial, const Answer *answer, const Case *test) {
    if (answer->status != test->status && !(test->may_tie && answer->status == TUNE_TIED))
        return "the status is wrong";
    if (test->most_games && trial->tuning.games > test->most_games)
        return "it took too many games";
    if (test->status == TUNE_OUT_OF_RANGE &&
        (answer->miss != test->miss || answer->range_hint.direction != test->direction))
        return "the advice is wrong";
    if (test->miss == NONE_FIT)
        return answer_result(answer) ? "something was measured" : NULL;
    if (!answer_result(answer))
        return "the answer was not measured";
    for (size_t i = 0; i < answer->tie_count; i++)
        if (fabs(true_distance(trial, answer->ties[i]) - true_distance(trial, answer->best)) >
            0.035)
            return "a tie is far from the best";
    if (test->status == TUNE_TIED)
        return names(trial, answer, test->best, test->within) &&
                       names(trial, answer, test->other, test->within)
                   ? NULL
                   : "a tie is missing";
    return fabs(value_at(trial, answer->best) - test->best) <= test->within ? NULL
                                                                            : "the value is wrong";
}

static void check(Case test) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Trial trial;
        const Answer *answer = ask(&trial, &test, seed, 1);
        const char *fault = fault_in(&trial, answer, &test);
        require(!fault, "%s, varying %s, seed %d: %s (%s at %g with %zu ties in %.0f games)",
                test.set, test.vary, (int)seed, fault, tune_status_names[answer->status],
                value_at(&trial, answer->best), answer->tie_count, (double)trial.tuning.games);
        trial_free(&trial);
    }
}

#define CHECK(...) check((Case){.set = __VA_ARGS__})
#define MISSES(why) .status = TUNE_OUT_OF_RANGE, .miss = (why)

TEST(rising_and_falling_curves) {
    CHECK("", "men=0..20", .best = 10);
    CHECK("shape=falling", "men=0..20", "win_a=71%", .best = 6);
    CHECK("", "men=10..20", .best = 10);
    CHECK("share=0.025", "men=0..20", .status = TUNE_TIED, .best = 9, .other = 10);
}

TEST(a_cliff_takes_under_a_fifth_of_a_sweep) {
    CHECK("shape=cliff", "men=0..20", .best = 6, .most_games = FIFTH_OF_A_SWEEP);
}

TEST(flat_curves) {
    CHECK("shape=flat", "men=0..4", .status = TUNE_TIED, .best = 0, .other = 4);
    CHECK("shape=flat", "share=0..1", .status = TUNE_TIED, .best = 0, .other = 1);
    CHECK("shape=flat", "men=0..4", "win_a=60%", MISSES(ALL_BELOW), .within = 4);
    CHECK("shape=flat", "share=0..1", "win_a=30%", MISSES(ALL_ABOVE), .within = 1);
}

TEST(humps) {
    CHECK("shape=hump", "men=0..20", .status = TUNE_TIED, .best = 3, .other = 17);
    CHECK("shape=hump", "share=0..1", .status = TUNE_TIED, .best = 0.146, .other = 0.854,
          .within = 0.005);
    CHECK("shape=hump ceiling=0.5 span=6", "men=0..6", .best = 3);
    CHECK("shape=hump ceiling=0.5", "share=0..0.9", .best = 0.5, .within = 0.075);
    CHECK("shape=hump ceiling=0.4", "men=0..20", MISSES(ALL_BELOW), .best = 10, .within = 4);
    CHECK("shape=spike", "share=0..1", "win_a=80%", .status = TUNE_TIED, .best = 0.41,
          .other = 0.45, .within = 0.002);
}

TEST(a_curve_that_never_crosses_says_which_way_to_look) {
    CHECK("", "men=2..6", MISSES(ALL_BELOW), .direction = 1, .best = 6);
    CHECK("", "men=14..18", MISSES(ALL_ABOVE), .direction = -1, .best = 14);
    CHECK("shape=falling", "men=2..6", MISSES(ALL_ABOVE), .direction = 1, .best = 6);
    CHECK("ceiling=0.4", "men=0..5", MISSES(ALL_BELOW), .direction = 1, .best = 5, .within = 1);
    CHECK("", "share=0.6..0.9", MISSES(ALL_ABOVE), .direction = -1, .best = 0.6, .within = 0.02);
    CHECK("", "men=7..9", MISSES(ALL_BELOW), .direction = 1, .best = 9);
}

TEST(targets_of_never_and_always) {
    CHECK("", "men=0..20", "win_a=0%", .best = 0);
    CHECK("", "men=0..20", "win_a=100%", .best = 20);
    CHECK("", "men=0..23", "win_a=100%", .status = TUNE_TIED, .best = 20, .other = 23);
    CHECK("", "share=0..1", "win_a=100%", .best = 1, .within = 0.01);
    CHECK("ceiling=0.9", "men=0..20", "win_a=100%", MISSES(ALL_BELOW), .best = 20, .within = 1);
}

TEST(draws_do_not_count_against_an_even_game) {
    CHECK("draws=0.375", "men=0..20", .best = 10);
    CHECK("draws=0.375", "men=0..20", "win_a=50%", .best = 16);
    CHECK("draws=1", "men=0..20", MISSES(NONE_FIT));
}

TEST(a_mean_as_the_target) {
    CHECK("", "men=0..30", "casualties_a=17", .best = 17);
    CHECK("", "men=0..30", "casualties_a=0", .best = 0);
    CHECK("", "men=0..10", "casualties_a=17", MISSES(ALL_BELOW), .direction = 1, .best = 10);
    CHECK("", "share=0..1", "casualties_b=2", .best = 2.0 / 3, .within = 0.007);
}

TEST(real_numbers_and_wide_ranges) {
    CHECK("", "share=0..1", "win_a=83%", .best = 0.83, .within = 0.01,
          .most_games = FIFTH_OF_A_SWEEP);
    CHECK("shape=cliff", "share=0..1", .best = 0.314, .within = 0.003,
          .most_games = FIFTH_OF_A_SWEEP);
    CHECK("span=700", "men=20..1000", .may_tie = true, .best = 350, .within = 7);
    CHECK("shape=cliff", "men=0..1000", .best = 6, .most_games = 100000);
}

TEST(choices_and_two_parameters) {
    CHECK("men=4", "shape=all", "win_a=65%", .best = 3);
    CHECK("span=10", "men=0..10 allies=3,7", "win_a=63%", .best = 6);
    CHECK("", "men=2,6 share=0..1", .status = TUNE_TIED, .best = 2, .other = 6);
}

// Both 3 and 17 men are fair, and a game lasts up to one turn more than there are men.
TEST(conditions_choose_among_fair_games) {
    CHECK("shape=hump", "men=0..20", .where = "turns.p95<=10", .best = 3);
    CHECK("shape=hump", "men=0..20", .where = "turns.median>5", .best = 17);
    CHECK("shape=hump", "men=0..20", .where = "casualties_a=12..19.5", .best = 17);
    CHECK("shape=hump", "men=0..20", .where = "turns.sd<3", .best = 3);
    CHECK("shape=hump", "men=0..20", .where = "turns.max<=12", .best = 3, .most_games = 200000);
    CHECK("shape=hump", "men=0..20", .where = "turns.max>12", .best = 17, .most_games = 300000);
}

TEST(conditions_that_leave_no_answer) {
    CHECK("", "men=0..20", .where = "turns.p95<=6", MISSES(CROSSING_UNFIT), .best = 5);
    CHECK("", "men=0..20", .where = "turns.min>1", MISSES(NONE_FIT));
    CHECK("", "men=0..20", .where = "turns.p5>=3", MISSES(NONE_FIT), .most_games = 50000);
    CHECK("span=200", "men=0..200", .where = "turns.max<=65", MISSES(CROSSING_UNFIT), .best = 64,
          .within = 2);
}

TEST(each_case_has_its_own_answer) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Trial trial;
        const Answer *answers =
            ask(&trial, &(Case){"", "men=0..20", .cases = "allies=0,70,20"}, seed, 1);
        assert_int_equal(trial.tuning.count, 3);
        assert_true(answers[0].status == TUNE_FOUND && answers[0].best == 10);
        assert_true(answers[1].status == TUNE_OUT_OF_RANGE && answers[1].miss == ALL_ABOVE);
        assert_true(answers[2].status == TUNE_FOUND && answers[2].best == 6);
        assert_int_equal(answers[2].result_count, 3);
        for (size_t i = 0; i < 3; i++)
            assert_near(answers[2].results[i].summary.rates[WIN_A].value, 0.45 + 0.05 * (double)i,
                        0.015);
        trial_free(&trial);
    }
}

TEST(threads_change_nothing) {
    const Case tests[] = {{"shape=hump", .vary = "share=0..1"},
                          {"", "men=0..20 allies=0,3", .where = "turns.p95<=15"}};
    for (int i = 0; i < COUNT_OF(tests); i++) {
        Trial alone, together;
        const Answer *expected = ask(&alone, &tests[i], 1, 1);
        const Answer *found = ask(&together, &tests[i], 1, 3);
        assert_int_equal(found->best, expected->best);
        assert_int_equal(found->tie_count, expected->tie_count);
        assert_int_equal(together.tuning.games, alone.tuning.games);
        assert_memory_equal(&answer_result(found)->summary.outcomes,
                            &answer_result(expected)->summary.outcomes, sizeof(Counts));
        trial_free(&alone);
        trial_free(&together);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rising_and_falling_curves),
        cmocka_unit_test(a_cliff_takes_under_a_fifth_of_a_sweep),
        cmocka_unit_test(flat_curves),
        cmocka_unit_test(humps),
        cmocka_unit_test(a_curve_that_never_crosses_says_which_way_to_look),
        cmocka_unit_test(targets_of_never_and_always),
        cmocka_unit_test(draws_do_not_count_against_an_even_game),
        cmocka_unit_test(a_mean_as_the_target),
        cmocka_unit_test(real_numbers_and_wide_ranges),
        cmocka_unit_test(choices_and_two_parameters),
        cmocka_unit_test(conditions_choose_among_fair_games),
        cmocka_unit_test(conditions_that_leave_no_answer),
        cmocka_unit_test(each_case_has_its_own_answer),
        cmocka_unit_test(threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
