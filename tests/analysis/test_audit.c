// An audit's verdicts and extreme readings, against effects of known size.
#include "analysis/audit.h"
#include "support/known_odds.h"
#include "support/testing.h"

#include <string.h>

enum { SEEDS = 6 };

static Scenario scenario_of(const RuleSet *rules, const char *set, uint64_t games) {
    Scenario scenario = known_scenario(rules, set, "");
    scenario.effort = effort_of(games, 0);
    return scenario;
}

static int count_verdicts(const Audit *found, Verdict verdict) {
    int count = 0;
    for (int i = 0; i < found->count; i++)
        count += found->changes[i].verdict == verdict;
    return count;
}

static bool has_stray_interval(const Audit *found) {
    bool stray = false;
    for (const Change *change = found->changes; change < found->changes + found->count; change++) {
        Settings changed = settings_copy(&found->base.settings);
        settings_set(&changed, &change->slot, change->value);
        double effect = true_rate(&changed) - true_rate(&found->base.settings);
        stray |= effect < change->difference.low || effect > change->difference.high;
        settings_free(&changed);
    }
    return stray;
}

// No more than one audit in twenty may hold a wrong verdict, or an interval that misses.
static void check_errors(const char *set, Verdict wrong) {
    enum { AUDITS = 200, MOST_WRONG = 18 }; // a rate of 5% exceeds this less than once in 100 times
    Runner *runner = runner_new(1, (RunnerHooks){0});
    Scenario scenario = scenario_of(&known_odds_rules, set, 1000);
    int alarms = 0, strays = 0;
    for (scenario.seed = 1; scenario.seed <= AUDITS; scenario.seed++) {
        Audit found;
        audit(runner, &scenario, 1 << KIND_RULING, 0.95, &found);
        alarms += count_verdicts(&found, wrong) > 0;
        strays += has_stray_interval(&found);
        audit_free(&found);
    }
    require(alarms <= AUDITS / 20 && strays <= MOST_WRONG,
            "%s: %d audits with a wrong verdict, and %d with a stray interval", set, alarms,
            strays);
    scenario_free(&scenario);
    runner_free(runner);
}

TEST(false_alarms_are_as_rare_as_stated) {
    check_errors("shape=flat reroll=true", MATTERS);
    check_errors("shape=flat reroll=true weight=0.0099", MATTERS);
    check_errors("shape=flat weight=0.0099", MATTERS);
    check_errors("shape=flat weight=0.0101", NEGLIGIBLE);
}

static void check_verdicts(const char *set, Verdict verdict) {
    Runner *runner = runner_new(1, (RunnerHooks){0});
    Scenario scenario = scenario_of(&known_odds_rules, set, 10000);
    for (scenario.seed = 1; scenario.seed <= SEEDS; scenario.seed++) {
        Audit found;
        audit(runner, &scenario, 1 << KIND_RULING | 1 << KIND_SUPPLIED, 0.95, &found);
        assert_true(found.complete);
        assert_int_equal(found.count, FEW_RULINGS + 2);
        assert_int_equal(count_verdicts(&found, verdict), FEW_RULINGS);
        for (int i = 1; i < FEW_RULINGS; i++)
            assert_true(fabs(found.changes[i].difference.value) <=
                        fabs(found.changes[i - 1].difference.value));
        const Change *skipped = found.changes + FEW_RULINGS;
        assert_int_equal(count_verdicts(&found, SKIPPED), 2);
        assert_non_null(strstr(skipped[0].reason, "It must be"));
        assert_string_equal(skipped[1].reason, "Too many scouts.");
        audit_free(&found);
    }
    scenario_free(&scenario);
    runner_free(runner);
}

TEST(real_effects_are_found_and_invalid_changes_skipped) {
    check_verdicts("shape=flat weight=0.02", MATTERS);
    check_verdicts("shape=flat weight=0.06 reroll=true", MATTERS);
    check_verdicts("shape=flat weight=0.003", NEGLIGIBLE);
}

TEST(a_precision_holds_for_every_change) {
    Runner *runner = runner_new(2, (RunnerHooks){0});
    Scenario scenario = known_scenario(&known_odds_vague_rules, "shape=flat weight=0.03", "");
    scenario.effort = effort_of(0, 0.005);
    Audit found;
    audit(runner, &scenario, 1 << KIND_RULING, 0.95, &found);
    assert_int_equal(count_verdicts(&found, MATTERS), MANY_RULINGS);
    for (int i = 0; i < found.count; i++)
        assert_true(half_width(found.changes[i].difference) <= 0.005);
    audit_free(&found);
    scenario_free(&scenario);
    runner_free(runner);
}

static void check_readings(const RuleSet *rules, const char *set, double lowest, double highest) {
    Runner *runner = runner_new(1, (RunnerHooks){0});
    Scenario scenario = scenario_of(rules, set, 8000);
    for (scenario.seed = 1; scenario.seed <= SEEDS; scenario.seed++) {
        Readings readings;
        find_readings(runner, &scenario, 0.95, &readings);
        assert_int_equal(readings.exhaustive, rules == &known_odds_rules);
        assert_int_equal(readings.result_count, 2);
        assert_near(true_rate(&readings.results[0].settings), lowest, 1e-9);
        assert_near(true_rate(&readings.results[1].settings), highest, 1e-9);
        readings_free(&readings);
    }
    scenario_free(&scenario);
    runner_free(runner);
}

// Two of the rulings that help side A contradict each other, so the range is lopsided.
TEST(racing_finds_the_extreme_readings) {
    check_readings(&known_odds_rules, "shape=flat weight=0.05 reroll=true", 0.35, 0.6);
    check_readings(&known_odds_rules, "shape=flat weight=0.005", 0.485, 0.51);
    // Here the best reading needs two rulings that each do harm alone.
    check_readings(&known_odds_rules, "shape=flat weight=0.05 pact=0.3", 0.4, 0.8);
}

TEST(climbing_finds_them_among_too_many_to_race) {
    check_readings(&known_odds_vague_rules, "shape=flat weight=0.03", 0.29, 0.68);
}

TEST(rulings_that_change_nothing_cost_little_and_are_left_alone) {
    Runner *runner = runner_new(1, (RunnerHooks){0});
    RuleSet rules = known_odds_vague_rules;
    rules.params += 2; // leaves twelve rulings, the most that are raced
    Scenario scenario = scenario_of(&rules, "shape=flat", DEFAULT_GAMES);
    Readings readings;
    find_readings(runner, &scenario, 0.95, &readings);
    assert_true(readings.exhaustive && readings.combinations == 4096);
    assert_true((double)runner_games(runner) < readings.combinations * DEFAULT_GAMES / 25);
    for (int end = 0; end < 2; end++)
        assert_memory_equal(readings.results[end].settings.values, scenario.settings.values,
                            known_odds_rules.params_size);
    readings_free(&readings);
    scenario_free(&scenario);
    runner_free(runner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(false_alarms_are_as_rare_as_stated),
        cmocka_unit_test(real_effects_are_found_and_invalid_changes_skipped),
        cmocka_unit_test(a_precision_holds_for_every_change),
        cmocka_unit_test(racing_finds_the_extreme_readings),
        cmocka_unit_test(climbing_finds_them_among_too_many_to_race),
        cmocka_unit_test(rulings_that_change_nothing_cost_little_and_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
