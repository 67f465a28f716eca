#include "support/agreement.h"

#include "lua/play.h"
#include "support/games.h"
#include "support/surprise.h"
#include "support/testing.h"

#include <string.h>

// Games stop short once their metrics add up to this for each game wanted.
enum { USUAL_SIZE = 1500 };
enum { THE_OUTCOME = -1 };
enum { FIRST_STAGE, MIDDLE_STAGE, LAST_STAGE, STAGES_KEPT };

typedef struct {
    GameResult result;
    int32_t gauges[STAGES_KEPT][MOST_GAUGES]; // zeros if it had no stage
} Played;

static void keep_stages(Played *played, const Course *course) {
    const int stages[STAGES_KEPT] = {1, (course->stages + 1) / 2, course->stages};
    for (int i = 0; i < STAGES_KEPT && course->stages > 0; i++)
        memcpy(played->gauges[i], gauges_after(course, stages[i]),
               (size_t)course->gauge_count * sizeof(int32_t));
}

static int64_t size_of(const RuleSet *rules, const GameResult *result) {
    int64_t size = result->outcome == UNFINISHED ? 20 * USUAL_SIZE : 0;
    for (int i = 0; i < rules->metric_count; i++)
        size += result->metrics[i];
    return size;
}

// Returns 0 if a game is too large for a rules file. It may take twice its steps to reach the
// fewest games that are worth comparing.
static int play_games(const Settings *settings, int first, int wanted, int64_t steps,
                      Played *played) {
    const RuleSet *rules = settings->rules;
    Board board;
    board_set_up(&board, settings);
    SCOPED(course_free) Course course = {.gauge_count = rules->gauge_count};
    int games = 0;
    for (int64_t size = 0, spent = 0; games < wanted && size < (int64_t)wanted * USUAL_SIZE &&
                                      (spent <= steps || games < FEWEST_GAMES_COMPARED);) {
        const GameResult *result = &played[games].result;
        played[games].result = board_follow(&board, first + games, NULL, &course);
        keep_stages(&played[games], &course);
        games++;
        size += size_of(rules, result);
        if (!rules->file)
            continue;
        int64_t taken = steps_of_last_game(board.prepared);
        spent += taken;
        require(!result->mistake || taken > MOST_STEPS / 2, "line %d: %s\nin game %d of %s",
                line_of((Place){rules->file, result->mistake->spot, NULL}), result->mistake->reason,
                first + games - 1, settings_in_words(settings));
        if (result->mistake || spent > 2 * steps * (games + 2) / FEWEST_GAMES_COMPARED) {
            games = 0;
            break;
        }
    }
    board_put_away(&board);
    return games;
}

// The same number of games of each form, and room for one value from each.
typedef struct {
    const Played *played[2];
    int32_t *values[2];
    int games;
    Text *differences;
} Samples;

static void compare_values(const Samples *samples, const char *name, const char *when) {
    double means[2] = {0};
    for (int form = 0; form < 2; form++)
        FOR_EACH (value, samples->values[form], samples->games)
            means[form] += (double)*value / samples->games;
    double surprise = surprise_between(samples->values[0], samples->values[1], samples->games);
    if (surprise >= TOO_SURPRISING)
        text_addf(samples->differences,
                  "  %s%s: %.4g in the fast form, against %.4g (%.1f standard deviations)\n", name,
                  when, means[0], means[1], surprise);
}

static void compare_metric(const Samples *samples, const RuleSet *rules, int metric,
                           bool only_wins) {
    for (int form = 0; form < 2; form++)
        for (int i = 0; i < samples->games; i++) {
            const GameResult *result = &samples->played[form][i].result;
            int32_t value =
                metric == THE_OUTCOME ? (int32_t)result->outcome : result->metrics[metric];
            samples->values[form][i] = !only_wins || result->outcome == WIN_A ? value : 0;
        }
    compare_values(samples, metric == THE_OUTCOME ? "the outcome" : rules->metrics[metric].name,
                   only_wins ? " in wins" : "");
}

static void compare_gauge(const Samples *samples, const RuleSet *rules, int gauge, int stage) {
    static const char *const when[] = {" after the first stage", " halfway",
                                       " after the last stage"};
    for (int form = 0; form < 2; form++)
        for (int i = 0; i < samples->games; i++)
            samples->values[form][i] = samples->played[form][i].gauges[stage][gauge];
    compare_values(samples, rules->gauges[gauge].name, when[stage]);
}

static void add_differences(Text *differences, const RuleSet *rules, const Played *own,
                            const Played *other, int games) {
    SCOPED(free_pointer) int32_t *values = allocate(2 * (size_t)games, sizeof *values);
    Samples samples = {{own, other}, {values, values + games}, games, differences};
    for (int metric = THE_OUTCOME; metric < rules->metric_count; metric++)
        for (int only_wins = 0; only_wins <= (metric != THE_OUTCOME); only_wins++)
            compare_metric(&samples, rules, metric, only_wins);
    for (int gauge = 0; gauge < rules->gauge_count; gauge++)
        for (int stage = 0; stage < STAGES_KEPT; stage++)
            compare_gauge(&samples, rules, gauge, stage);
}

int compare_forms(const Settings *settings, const RuleSet *other, int wanted, int64_t steps,
                  Text *differences) {
    SCOPED(free_pointer) Played *own = allocate((size_t)wanted, sizeof *own);
    SCOPED(free_pointer) Played *others = allocate((size_t)wanted, sizeof *others);
    int games = play_games(settings, 1, wanted, steps, own);
    // Other games, since the same dice would make the samples more alike than chance does.
    if (games >= FEWEST_GAMES_COMPARED)
        games = least(games, play_games(&(Settings){other, settings->values}, wanted + 1, wanted,
                                        steps, others));
    if (games < FEWEST_GAMES_COMPARED)
        return 0;
    size_t before = differences->length;
    add_differences(differences, other, own, others, games);
    if (differences->length > before)
        text_addf(differences, "in %d games of %s\n", games, settings_in_words(settings));
    return games;
}
