// Every analysis is stopped at moments all through its course, and must end soon and say so.
#include "analysis/audit.h"
#include "analysis/compare.h"
#include "analysis/tune.h"
#include "support/known_odds.h"
#include "support/testing.h"

enum { EVEN_MOMENTS = 24, MOST_GAMES_AFTER_STOPPING = 10000 };

static atomic_int stop;
static uint64_t games_played, last_game;

static void play_and_count(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    known_odds_rules.play(prepared, rng, narrator, result);
    if (++games_played == last_game)
        stop = 1;
}

// Checks what it made, and returns whether it claimed to be complete.
typedef bool Analysis(Runner *runner, const Scenario *scenario);

static uint64_t stop_after(uint64_t games, Analysis *analysis, const Scenario *scenario) {
    games_played = 0;
    last_game = games;
    stop = games == 0;
    Runner *runner = runner_new(1, (RunnerHooks){.stop = &stop});
    bool complete = analysis(runner, scenario);
    runner_free(runner);
    assert_true(complete || stop);
    assert_true(!stop || games_played <= games + MOST_GAMES_AFTER_STOPPING);
    return complete ? games_played : 0;
}

static void check(Analysis *analysis, RuleSet rules, const char *set, const char *vary) {
    rules.play = play_and_count;
    Scenario scenario = known_scenario(&rules, set, vary);
    scenario.effort = effort_of(4000, 0);
    uint64_t whole = stop_after(UINT64_MAX, analysis, &scenario);
    assert_true(whole > 0);
    for (uint64_t games = 0; games <= whole;
         games += least_u64(games + 1, whole / EVEN_MOMENTS + 1)) {
        uint64_t claimed = stop_after(games, analysis, &scenario);
        assert_true(claimed == 0 || claimed == whole);
    }
    scenario_free(&scenario);
}

static bool tune_two_cases(Runner *runner, const Scenario *scenario) {
    Grid cases = known_grid(&scenario->settings, "allies=0,70");
    Target even = {.even = true, .measure = {.of_outcome = true, .index = WIN_A}, .value = 0.5};
    Tuning tuning;
    tune(runner, &(TuneQuestion){scenario, &cases, even, 0.01, 0.95, NULL, 0, NULL}, &tuning);
    assert_true(tuning.count >= 1);
    bool complete = true;
    for (const Answer *answer = tuning.answers; answer < tuning.answers + tuning.count; answer++) {
        assert_true(complete); // only the last may be cut short
        complete = answer->status != TUNE_INCOMPLETE;
        assert_true(!complete || answer_result(answer));
        for (size_t i = 0; i < answer->result_count; i++)
            assert_true(answer->results[i].summary.games > 0);
    }
    assert_true(!complete || tuning.count == 2);
    tuning_free(&tuning);
    grid_free(&cases);
    return complete;
}

static bool compare_with_itself(Runner *runner, const Scenario *scenario) {
    Comparison pair = compare(runner, scenario, scenario, 0.95);
    assert_true(pair.results[0].summary.games > 0);
    assert_int_equal(pair.results[0].summary.games, pair.results[1].summary.games);
    assert_true(pair.changed == 0 && pair.outcomes[WIN_A].value == 0);
    bool complete = result_complete(&pair.results[0]);
    comparison_free(&pair);
    return complete;
}

static bool audit_rulings(Runner *runner, const Scenario *scenario) {
    Audit found;
    audit(runner, scenario, 1 << KIND_RULING, 0.95, &found);
    assert_true(found.base.summary.games > 0);
    assert_int_equal(found.has_readings, found.complete);
    for (const Change *change = found.changes; change < found.changes + found.count; change++) {
        assert_true(change->difference.low < change->difference.high);
        assert_true(change->games > 0 || change->verdict == UNRESOLVED);
    }
    bool complete = found.complete;
    audit_free(&found);
    return complete;
}

TEST(tune_stops) {
    check(tune_two_cases, known_odds_rules, "", "men=0..20");
    check(tune_two_cases, known_odds_rules, "", "share=0..0.7");
    check(tune_two_cases, known_odds_rules, "span=200", "men=10..190");
}

TEST(compare_stops) {
    check(compare_with_itself, known_odds_rules, "men=8", "");
}

TEST(audit_stops) {
    check(audit_rulings, known_odds_rules, "shape=flat weight=0.05", "");
    check(audit_rulings, known_odds_vague_rules, "shape=flat weight=0.05", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tune_stops),
        cmocka_unit_test(compare_stops),
        cmocka_unit_test(audit_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
