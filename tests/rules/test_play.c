// What must hold of any game of any rule set, under any settings that it accepts.
#include "base/utf8.h"
#include "batch/runner.h"
#include "support/each_rule_set.h"
#include "support/random_settings.h"

#include <string.h>

enum { NEARBY_SAMPLES = 150, NEARBY_GAMES = 40, FAR_SAMPLES = 150, FAR_GAMES = 4 };

// Telling a game takes far longer than playing it, so one with a metric above this is not told.
enum { LONGEST_TOLD = 5000, GAMES_TOLD = 4 };

static void require_possible(const Settings *settings, const GameResult *result, int game) {
    const RuleSet *rules = settings->rules;
    require((unsigned)result->outcome < OUTCOME_COUNT, "game %d of %s has no outcome", game,
            settings_in_words(settings));
    for (int i = 0; i < rules->metric_count; i++)
        require(result->metrics[i] >= 0, "%s is unset or negative in game %d of %s",
                rules->metrics[i].name, game, settings_in_words(settings));
    const char *fault = required_hooks(rules)->fault_in(settings, result);
    require(!fault, "%s, in game %d of %s", fault, game, settings_in_words(settings));
}

static void require_same(const Settings *settings, int game, GameResult found,
                         const GameResult *expected, const char *how) {
    require(same_result(settings->rules, &found, expected), "game %d is different %s: %s", game,
            how, settings_in_words(settings));
}

static void hear(void *listener, LineStyle style, const char *line) {
    (void)style;
    require(utf8_is_valid(line) && !strstr(line, "(null)"), "a garbled line: %s", line);
    ++*(int *)listener;
}

static bool is_long(const RuleSet *rules, const GameResult *result) {
    bool is = false;
    for (int i = 0; i < rules->metric_count; i++)
        is |= result->metrics[i] > LONGEST_TOLD;
    return is;
}

static void require_told_alike(Board *board, int game, const GameResult *silent) {
    int lines = 0;
    Narrator narrator = {hear, &lines};
    require_same(board->settings, game, board_play(board, game, &narrator), silent, "when told");
    require(lines > 0, "nothing is told of game %d of %s", game,
            settings_in_words(board->settings));
    if (board->settings->rules->sketch)
        board->settings->rules->sketch(board->prepared, &narrator);
}

// The runner keeps its cache from one sample to the next, as it does between points of a sweep.
static void require_batch_alike(Runner *runner, const Settings *settings, const GameResult *results,
                                int games) {
    GameResult log[NEARBY_GAMES];
    Job job = job_new(settings, 1, 1, (uint64_t)games);
    job.log = log;
    job.log_start = 1;
    assert_true(runner_finish(runner, (Job *[]){&job}, 1));
    Counts outcomes = {0};
    for (int i = 0; i < games; i++) {
        require_same(settings, i + 1, log[i], &results[i], "in a batch, after other settings");
        outcomes.games[results[i].outcome]++;
    }
    assert_int_equal(tally_games(job.tallies), games);
    assert_memory_equal(&job.tallies->outcomes, &outcomes, sizeof outcomes);
    job_free(&job);
}

static void check_games(Runner *runner, const Settings *settings, int most_games) {
    GameResult results[NEARBY_GAMES];
    Board board;
    board_set_up(&board, settings);
    int games = 0;
    for (bool slow = false; games < most_games && !slow; games++) {
        results[games] = board_play(&board, games + 1, NULL);
        require_possible(settings, &results[games], games + 1);
        slow = games > 0 &&
               (results[games].outcome == UNFINISHED || is_long(settings->rules, &results[games]));
    }
    board_put_away(&board);

    board_set_up(&board, settings);
    for (int game = games; game >= 1; game--) {
        const GameResult *first_time = &results[game - 1];
        require_same(settings, game, board_play(&board, game, NULL), first_time,
                     "in another order");
        if (game <= GAMES_TOLD && !is_long(settings->rules, first_time))
            require_told_alike(&board, game, first_time);
    }
    board_put_away(&board);
    require_batch_alike(runner, settings, results, games);
}

static void check_samples(const RuleSet *rules, Reach reach, int samples, int games) {
    Runner *runner = runner_new(1, (RunnerHooks){0});
    for (int number = 0; number < samples; number++) {
        Settings settings = sample_settings(rules, reach, number);
        check_games(runner, &settings, games);
        settings_free(&settings);
    }
    runner_free(runner);
}

RULES_TEST(games_are_sound_near_the_scenarios) {
    check_samples(rules, NEARBY, NEARBY_SAMPLES, getenv("SANITIZED") ? 8 : NEARBY_GAMES);
}

RULES_TEST(games_are_sound_over_the_whole_of_each_range) {
    check_samples(rules, ANYWHERE, FAR_SAMPLES, FAR_GAMES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_are_sound_near_the_scenarios),
        cmocka_unit_test(games_are_sound_over_the_whole_of_each_range),
    };
    return run_on_each_rule_set(tests, COUNT_OF(tests));
}
