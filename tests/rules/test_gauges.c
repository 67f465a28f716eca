// What must hold of the stages that any game reports, in C and in Lua.
#include "lua/rules_file.h"
#include "support/each_rule_set.h"
#include "support/random_settings.h"

#include <string.h>

enum { LONGEST_TOLD = 5000 }; // by any metric

typedef struct {
    const Settings *settings;
    int game;
    const Course *whole; // of the same game, untold
    Course told;
    int stages_at_last_line, headings;
} Listener;

#define insist(listener, condition)                                                                \
    require(condition, "expected %s in game %d of %s", #condition, (listener)->game,               \
            settings_in_words((listener)->settings))

// 3 for "Assault 3 of 6" or "09:00, turns 3 to 5"; 0 for a heading of anything else.
static int stage_headed(const char *line, const char *stage) {
    const char *word = strcasestr(line, stage);
    return word ? (int)strtol(word + strlen(stage) + (word[strlen(stage)] == 's'), NULL, 10) : 0;
}

// Stages are added just before the next one's heading, and nowhere else until the last.
static void hear(void *owner, LineStyle style, const char *line) {
    Listener *listener = owner;
    int stages = listener->told.stages;
    int headed = style == LINE_HEADING ? stage_headed(line, listener->settings->rules->stage) : 0;
    if (headed)
        insist(listener, stages == headed - 1);
    else
        insist(listener,
               stages == listener->stages_at_last_line || stages == listener->whole->stages);
    listener->stages_at_last_line = stages;
    listener->headings += headed > 0;
}

static int stages_counted(const RuleSet *rules, const GameResult *result) {
    for (int i = 0; i < rules->metric_count; i++)
        if (strcmp(rules->metrics[i].name, shortf("%ss", rules->stage).text) == 0)
            return result->metrics[i];
    return -1;
}

static bool is_long(const RuleSet *rules, const GameResult *result) {
    bool is = result->mistake;
    FOR_EACH (metric, result->metrics, rules->metric_count)
        is |= *metric > LONGEST_TOLD;
    return is;
}

static void check_told_game(Board *board, Listener *listener, const GameResult *silent) {
    const Course *whole = listener->whole;
    GameResult told =
        board_follow(board, listener->game, &(Narrator){hear, listener}, &listener->told);
    insist(listener, same_result(board->settings->rules, &told, silent));
    insist(listener, listener->told.stages == whole->stages);
    insist(listener, (listener->headings > 0) == (whole->stages > 0));
    for (int i = 0; i < whole->stages * whole->gauge_count; i++)
        insist(listener, listener->told.gauges[i] == whole->gauges[i]);
    course_free(&listener->told);
}

// Returns whether the game was short enough for another to be played.
static bool check_game(Board *board, const GameTestHooks *hooks, int game, Course *course) {
    const RuleSet *rules = board->settings->rules;
    Listener listener = {board->settings, game, course, {.gauge_count = rules->gauge_count}, 0, 0};
    GameResult unasked = board_play(board, game, NULL);
    GameResult asked = board_follow(board, game, NULL, course);
    insist(&listener, !asked.mistake && same_result(rules, &asked, &unasked));
    insist(&listener, course->stages == stages_counted(rules, &asked) && !course->played_on);
    for (int i = 0; i < course->stages * course->gauge_count; i++)
        insist(&listener, course->gauges[i] >= 0); // and so was set
    if (course->stages > 0)
        insist(&listener, hooks->last_gauges_fit(board->settings, &asked,
                                                 gauges_after(course, course->stages)));
    if (is_long(rules, &asked))
        return false;
    if (game == 1)
        check_told_game(board, &listener, &asked);
    return asked.outcome != UNFINISHED;
}

static void check_samples(const RuleSet *rules, const RuleSet *form, Reach reach, int samples,
                          int games) {
    SCOPED(course_free) Course course = {.gauge_count = form->gauge_count};
    for (int number = 0; number < samples; number++) {
        SCOPED(settings_free) Settings settings = sample_settings(rules, reach, number);
        Settings same = {form, settings.values};
        Board board;
        board_set_up(&board, &same);
        bool goes_on = true;
        for (int game = 1; game <= games && goes_on; game++)
            goes_on = check_game(&board, required_hooks(rules), game, &course);
        board_put_away(&board);
    }
}

RULES_TEST(stages_are_sound_near_the_scenarios) {
    check_samples(rules, rules, NEARBY, 60, 8);
}

RULES_TEST(stages_are_sound_over_the_whole_of_each_range) {
    check_samples(rules, rules, ANYWHERE, 40, 2);
}

RULES_TEST(stages_are_sound_in_the_lua) {
    check_samples(rules, rules_of_lua(rules->name, lua_text_of(rules)), NEARBY, 20, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_are_sound_near_the_scenarios),
        cmocka_unit_test(stages_are_sound_over_the_whole_of_each_range),
        cmocka_unit_test(stages_are_sound_in_the_lua),
    };
    return run_on_each_rule_set(tests, COUNT_OF(tests));
}
