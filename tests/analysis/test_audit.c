// An audit's verdicts and extreme readings, against effects of known size.
#include "analysis/audit.h"
#include "support/games.h"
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
static void check_errors_of(const char *set, Effort effort, Verdict wrong) {
    enum { AUDITS = 200, MOST_WRONG = 18 }; // a rate of 5% exceeds this less than once in 100 times
    Runner *runner = runner_new(1, (RunnerHooks){0});
    Scenario scenario = known_scenario(&known_odds_rules, set, "");
    scenario.effort = effort;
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

// With the games given, and with a look after 512, 1,024 and 2,048 of them.
static void check_errors(const char *set, Verdict wrong) {
    check_errors_of(set, effort_of(1000, 0), wrong);
    check_errors_of(set, (Effort){.games = 2500}, wrong);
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

// Change n moves the odds by n tenths of a point either way, and parts the dice.
static const char many_changes[] =
    "local params = {}\n"
    "for n = 1, 60 do params[n] = { name = 'x' .. n, default = 0, min = -1, max = 1, low = -1, "
    "high = 1 } end\n"
    "rules { params = params, prepare = function(p)\n"
    "  p.moved = 0 for n = 1, 60 do p.moved = p.moved + n * p['x' .. n] end end }\n"
    "function play(p)\n"
    "  if p.moved ~= 0 then d6() end\n"
    "  return d(1000) <= 400 + p.moved and 'win_a' or 'win_b'\n"
    "end\n";

TEST(by_default_a_change_stops_when_it_is_clear_and_none_beyond_two_points_is_left_open) {
    if (getenv("SANITIZED"))
        skip();
    Runner *runner = runner_new(2, (RunnerHooks){0});
    SCOPED(scenario_free) Scenario scenario = scenario_new(rules_of_lua("many", many_changes));
    Audit found;
    audit(runner, &scenario, 1 << KIND_SUPPLIED, 0.95, &found);
    assert_int_equal(found.count, 120);
    assert_int_equal(found.base.summary.games, DEFAULT_GAMES);
    FOR_EACH (change, found.changes, found.count) {
        double effect = strtod(change->slot.path + 1, NULL) * change->value.number / 1000;
        assert_true(change->difference.low <= effect && effect <= change->difference.high);
        assert_true(fabs(effect) <= 0.0201 || change->verdict == MATTERS);
        assert_true(fabs(effect) < 0.05 || change->games < DEFAULT_GAMES / 8);
        assert_true(half_width(change->difference) <= 0.025);
        assert_near(change->rate.value - found.base.summary.rates[WIN_A].value,
                    change->difference.value, 1e-12);
    }
    assert_true(found.games < 120 * DEFAULT_GAMES / 3);
    audit_free(&found);
    runner_free(runner);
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

TEST(the_quick_search_of_a_default_audit_comes_within_a_point) {
    Runner *runner = runner_new(1, (RunnerHooks){0});
    RuleSet rules = known_odds_vague_rules;
    rules.params += 4; // leaves ten rulings
    SCOPED(scenario_free)
    Scenario scenario = known_scenario(&rules, "shape=flat weight=0.03 reroll=true", "");
    double lowest = 1, highest = 0;
    for (int on = 0; on < 1 << 10; on++) {
        SCOPED(settings_free) Settings settings = settings_copy(&scenario.settings);
        for (int ruling = 0; ruling < 10; ruling++) {
            Slot slot = plain_slot(&rules.params[ruling]);
            settings_set(&settings, &slot, (Value){.number = on >> ruling & 1});
        }
        bool sound = settings_check(&settings, &(Conflicts){0});
        lowest = sound ? fmin(lowest, true_rate(&settings)) : lowest;
        highest = sound ? fmax(highest, true_rate(&settings)) : highest;
    }
    int misses = 0;
    for (scenario.seed = 1; scenario.seed <= 20; scenario.seed++) {
        Readings readings;
        find_readings(runner, &scenario, 0.95, &readings);
        misses += true_rate(&readings.results[0].settings) > lowest + A_POINT;
        misses += true_rate(&readings.results[1].settings) < highest - A_POINT;
        readings_free(&readings);
    }
    require(highest - lowest > 0.2 && misses <= 2, "%d of 40 missed", misses);
    runner_free(runner);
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
        cmocka_unit_test(
            by_default_a_change_stops_when_it_is_clear_and_none_beyond_two_points_is_left_open),
        cmocka_unit_test(a_precision_holds_for_every_change),
        cmocka_unit_test(racing_finds_the_extreme_readings),
        cmocka_unit_test(the_quick_search_of_a_default_audit_comes_within_a_point),
        cmocka_unit_test(climbing_finds_them_among_too_many_to_race),
        cmocka_unit_test(rulings_that_change_nothing_cost_little_and_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
