#include "support/agreement.h"

#include "lua/play.h"
#include "support/games.h"
#include "support/surprise.h"
#include "support/testing.h"

// Games stop short once their metrics add up to this for each game wanted.
enum { USUAL_SIZE = 1500 };
enum { THE_OUTCOME = -1 };

static int64_t size_of(const RuleSet *rules, const GameResult *result) {
    int64_t size = result->outcome == UNFINISHED ? 20 * USUAL_SIZE : 0;
    for (int i = 0; i < rules->metric_count; i++)
        size += result->metrics[i];
    return size;
}

// Returns 0 if a game is too large for a rules file.
static int play_games(const Settings *settings, int first, int wanted, int64_t steps,
                      GameResult *results) {
    const RuleSet *rules = settings->rules;
    Board board;
    board_set_up(&board, settings);
    int games = 0;
    for (int64_t size = 0, spent = 0;
         games < wanted && size < (int64_t)wanted * USUAL_SIZE && spent <= steps;) {
        const GameResult *result = &results[games];
        results[games] = board_play(&board, first + games, NULL);
        games++;
        size += size_of(rules, result);
        if (!rules->file)
            continue;
        int64_t taken = steps_of_last_game(board.prepared);
        spent += taken;
        require(!result->mistake || taken > MOST_STEPS / 2, "line %d: %s\nin game %d of %s",
                line_of((Place){rules->file, result->mistake->spot, NULL}), result->mistake->reason,
                first + games - 1, settings_in_words(settings));
        if (result->mistake || spent > steps * (games + 2) / FEWEST_GAMES_COMPARED) {
            games = 0;
            break;
        }
    }
    board_put_away(&board);
    return games;
}

static int32_t *column(const GameResult *results, int games, int metric, bool only_wins,
                       double *mean) {
    int32_t *values = allocate((size_t)games, sizeof *values);
    *mean = 0;
    for (int i = 0; i < games; i++) {
        if (!only_wins || results[i].outcome == WIN_A)
            values[i] =
                metric == THE_OUTCOME ? (int32_t)results[i].outcome : results[i].metrics[metric];
        *mean += (double)values[i] / games;
    }
    return values;
}

static void add_differences(Text *differences, const RuleSet *rules, const GameResult *own,
                            const GameResult *other, int games) {
    for (int metric = THE_OUTCOME; metric < rules->metric_count; metric++) {
        for (int only_wins = 0; only_wins <= (metric != THE_OUTCOME); only_wins++) {
            double means[2];
            SCOPED(free_pointer) int32_t *first = column(own, games, metric, only_wins, &means[0]);
            SCOPED(free_pointer)
            int32_t *second = column(other, games, metric, only_wins, &means[1]);
            double surprise = surprise_between(first, second, games);
            if (surprise >= TOO_SURPRISING)
                text_addf(
                    differences,
                    "  %s%s: %.4g in the fast form, against %.4g (%.1f standard deviations)\n",
                    metric == THE_OUTCOME ? "the outcome" : rules->metrics[metric].name,
                    only_wins ? " in wins" : "", means[0], means[1], surprise);
        }
    }
}

int compare_forms(const Settings *settings, const RuleSet *other, int wanted, int64_t steps,
                  Text *differences) {
    SCOPED(free_pointer) GameResult *own = allocate((size_t)wanted, sizeof *own);
    SCOPED(free_pointer) GameResult *others = allocate((size_t)wanted, sizeof *others);
    int games = play_games(settings, 1, wanted, steps, own);
    // Other games, since the same dice would make the samples more alike than chance does.
    if (games >= FEWEST_GAMES_COMPARED)
        games = least(games, play_games(&(Settings){other, settings->values}, wanted + 1, wanted,
                                        steps, others));
    if (games < FEWEST_GAMES_COMPARED)
        return 0;
    size_t before = differences->length;
    add_differences(differences, settings->rules, own, others, games);
    if (differences->length > before)
        text_addf(differences, "in %d games of %s\n", games, settings_in_words(settings));
    return games;
}
