#include "support/games.h"

#include "rules/value.h"

#include "base/read/source.h"
#include "lua/rules_file.h"
#include <stdlib.h>
#include <string.h>

const GameTestHooks *hooks_for(const RuleSet *rules) {
    for (const GameTestHooks *const *hooks = all_hooks; *hooks; hooks++)
        if (strcmp((*hooks)->rule_set, rules->name) == 0)
            return *hooks;
    return NULL;
}

RuleSet plain_version(const RuleSet *rules, const GameTestHooks *hooks) {
    RuleSet plain = *rules;
    plain.prepare = hooks->plain_prepare;
    plain.play = hooks->plain_play;
    memset(plain.batch_play, 0, sizeof plain.batch_play);
    plain.sketch = NULL;
    plain.gauge_count = 0;
    return plain;
}

const RuleSet *rules_of_lua(const char *name, const char *text) {
    static RulesFiles files;
    Faults faults = {0};
    SCOPED_TEXT file = text_format("%s.lua", name);
    const Source *source =
        source_from_bytes(&files.memory, file.bytes, text, strlen(text), &faults);
    const RuleSet *rules = rules_file_read(&files, file.bytes, source, &faults);
    if (!rules) {
        fputs(faults.text.bytes, stderr);
        exit(EXIT_FAILURE);
    }
    return rules;
}

void board_set_up(Board *board, const Settings *settings) {
    *board = (Board){.settings = settings};
    board->prepared = settings->rules->prepare(
        settings, (PrepareContext){&board->memory, &board->cache, &board->cache, 1});
}

void board_put_away(Board *board) {
    arena_free(&board->memory);
    cache_clear(&board->cache);
}

GameResult board_play(Board *board, int game, const Narrator *narrator) {
    return board_follow(board, game, narrator, NULL);
}

GameResult board_follow(Board *board, int game, const Narrator *narrator, Course *course) {
    GameResult result;
    memset(&result, 0xA5, sizeof result);
    result.mistake = NULL;
    result.course = course;
    if (course && course->gauges)
        memset(course->gauges, 0xA5,
               (size_t)course->stages * (size_t)course->gauge_count * sizeof *course->gauges);
    if (course)
        course_begin(course);
    Rng rng = rng_for_game(1, (uint64_t)game);
    const RuleSet *rules = board->settings->rules;
    (narrator ? rules->play : batch_play_of(rules))(board->prepared, &rng, narrator, &result);
    return result;
}

int count_differing_outcomes(const Settings *one, const Settings *other, int games) {
    Board first, second;
    board_set_up(&first, one);
    board_set_up(&second, other);
    int differing = 0;
    for (int game = 1; game <= games; game++)
        differing +=
            board_play(&first, game, NULL).outcome != board_play(&second, game, NULL).outcome;
    board_put_away(&first);
    board_put_away(&second);
    return differing;
}

bool same_result(const RuleSet *rules, const GameResult *a, const GameResult *b) {
    return a->outcome == b->outcome &&
           memcmp(a->metrics, b->metrics, (size_t)rules->metric_count * sizeof *a->metrics) == 0;
}

const char *settings_in_words(const Settings *settings) {
    static Text words;
    text_clear(&words);
    text_add(&words, settings->rules->name);
    Settings defaults = settings_new(settings->rules);
    for (const Param *list = settings->rules->params; list->name; list++)
        if (list->type == TYPE_LIST && list_length(settings, list) != list->row_count)
            text_addf(&words, " (%d %s)", list_length(settings, list), list->name);
    int count = 0;
    Slot *slots = settings_slots(settings, &count), usual;
    for (const Slot *slot = slots; slot < slots + count; slot++) {
        Value value = settings_get(settings, slot);
        if (settings_find(&defaults, slot->path, &usual) &&
            same_value(slot->param, value, settings_get(&defaults, &usual)))
            continue;
        text_addf(&words, " --set '%s=%s'", slot->path, value_text(slot->param, value).text);
    }
    free(slots);
    settings_free(&defaults);
    return text_string(&words);
}
