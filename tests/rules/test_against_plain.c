// The fast games against the plain ones: the whole distribution of the outcome and of each metric,
// and of each metric in the games that side A wins.
#include "support/each_rule_set.h"
#include "support/random_settings.h"
#include "support/surprise.h"

typedef struct {
    Reach reach;
    int samples, games;
} Trial;

// A sample stops short once its metrics add up to this for each game wanted, so that settings with
// huge games get fewer of them.
enum { USUAL_SIZE = 1500, FEWEST_GAMES = 100 };

static int play_games(const Settings *settings, int first, int wanted, GameResult *results) {
    Board board;
    board_set_up(&board, settings);
    int games = 0;
    for (int64_t size = 0; games < wanted && size < (int64_t)wanted * USUAL_SIZE; games++) {
        results[games] = board_play(&board, first + games, NULL);
        for (int i = 0; i < settings->rules->metric_count; i++)
            size += results[games].metrics[i];
        size += results[games].outcome == UNFINISHED ? 20 * USUAL_SIZE : 0;
    }
    board_put_away(&board);
    return games;
}

enum { THE_OUTCOME = -1 };

static int32_t *column(const GameResult *results, int games, int metric, bool only_wins) {
    int32_t *values = allocate((size_t)games, sizeof *values);
    for (int i = 0; i < games; i++)
        if (!only_wins || results[i].outcome == WIN_A)
            values[i] =
                metric == THE_OUTCOME ? (int32_t)results[i].outcome : results[i].metrics[metric];
    return values;
}

static void require_alike(const Settings *settings, const GameResult *fast, const GameResult *plain,
                          int games) {
    for (int metric = THE_OUTCOME; metric < settings->rules->metric_count; metric++) {
        for (int only_wins = 0; only_wins <= (metric != THE_OUTCOME); only_wins++) {
            int32_t *first = column(fast, games, metric, only_wins);
            int32_t *second = column(plain, games, metric, only_wins);
            double surprise = surprise_between(first, second, games);
            free(first);
            free(second);
            require(surprise < TOO_SURPRISING,
                    "%s%s is %.1f standard deviations from the plain game's, in %d games of %s",
                    metric == THE_OUTCOME ? "the outcome" : settings->rules->metrics[metric].name,
                    only_wins ? " in wins" : "", surprise, games, settings_in_words(settings));
        }
    }
}

// Returns whether the games were enough to compare.
static bool compare(const Settings *settings, const RuleSet *plain_rules, int wanted) {
    GameResult *fast = allocate((size_t)wanted, sizeof *fast),
               *plain = allocate((size_t)wanted, sizeof *plain);
    int games = play_games(settings, 1, wanted, fast);
    if (games >= FEWEST_GAMES) {
        // Other games, since the same dice would make the samples more alike than chance does.
        games = least(games, play_games(&(Settings){plain_rules, settings->values}, wanted + 1,
                                        wanted, plain));
        require_alike(settings, fast, plain, games);
    }
    free(fast);
    free(plain);
    return games >= FEWEST_GAMES;
}

static void run_trial(const RuleSet *rules, Trial trial) {
    const GameTestHooks *hooks = required_hooks(rules);
    if (!hooks->plain_play)
        skip();
    RuleSet plain = plain_version(rules, hooks);
    int compared = 0;
    for (int number = 0; number < trial.samples; number++) {
        Settings settings = sample_settings(rules, trial.reach, number);
        compared += compare(&settings, &plain, trial.games);
        settings_free(&settings);
    }
    require(3 * compared >= trial.samples, "only %d of %d settings could be compared", compared,
            trial.samples);
}

RULES_TEST(the_scenarios_play_as_the_plain_game_does) {
    run_trial(rules, (Trial){NEARBY, starting_point_count(rules), 20000});
}

RULES_TEST(house_rules_play_as_the_plain_game_does) {
    run_trial(rules, (Trial){NEARBY, 60, 3000});
}

RULES_TEST(far_settings_play_as_the_plain_game_does) {
    run_trial(rules, (Trial){ANYWHERE, 60, 1000});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scenarios_play_as_the_plain_game_does),
        cmocka_unit_test(house_rules_play_as_the_plain_game_does),
        cmocka_unit_test(far_settings_play_as_the_plain_game_does),
    };
    return run_on_each_rule_set(tests, COUNT_OF(tests));
}
