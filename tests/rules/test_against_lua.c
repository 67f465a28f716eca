// Each game in C against its Lua. With WHOLE=1 in the environment, as `make test-lua` has it, every
// ruling and tactic is tried, with more settings and more games.
#include "lua/rules_file.h"
#include "rules/value.h"
#include "support/agreement.h"
#include "support/each_rule_set.h"
#include "support/random_settings.h"

#include "base/names.h"
#include <stdio.h>
#include <string.h>

// One share of the work. The games are for the quick rule sets, and the steps for the slow.
enum { GAMES_IN_A_SHARE = 2000, STEPS_IN_A_SHARE = 100000000 };
enum { SHARES_FOR_THE_DEFAULTS = 10, SAMPLES_SEARCHED = 200, GAMES_TO_DIFFER = 60 };

typedef struct {
    const RuleSet *lua;
    Text differences;
    int tried, compared;
    int64_t games;
} Trial;

static int quick_or_whole(int quick, int whole) {
    return getenv("WHOLE") ? whole : quick;
}

static const RuleSet *lua_of(const RuleSet *rules) {
    require(lua_text_of(rules), "%s has no Lua", rules->name);
    return rules_of_lua(rules->name, lua_text_of(rules));
}

static Trial trial_of(const RuleSet *lua) {
    if (getenv("SANITIZED")) // the odds are the same there, and only slower
        skip();
    return (Trial){.lua = lua};
}

static void try_settings(Trial *trial, const Settings *settings, int shares) {
    int games = compare_forms(settings, trial->lua, shares * GAMES_IN_A_SHARE,
                              (int64_t)shares * STEPS_IN_A_SHARE, &trial->differences);
    trial->tried++;
    trial->compared += games > 0;
    trial->games += games;
}

static void require_agreement(Trial *trial, double share_compared) {
    print_message("%d of %d settings compared, over %s games of each form\n", trial->compared,
                  trial->tried, with_commas((uint64_t)trial->games).text);
    fputs(text_string(&trial->differences), stderr);
    require(trial->differences.length == 0, "the C and the Lua disagree");
    require(trial->compared > 0 && trial->compared >= share_compared * trial->tried,
            "too many settings were too large to compare");
}

RULES_TEST(the_lua_declares_what_the_c_does) {
    const RuleSet *lua = lua_of(rules);
    assert_ptr_equal(lua->like, rules);
    assert_int_equal(lua->metric_count, rules->metric_count);
    SCOPED(settings_free) Settings own = settings_new(rules), copy = settings_new(lua);
    assert_int_equal(lua->params_size, rules->params_size);
    assert_memory_equal(own.values, copy.values, rules->params_size);
    assert_string_equal(lua->stage, rules->stage);
    assert_int_equal(lua->gauge_count, rules->gauge_count);
    for (int i = 0; i < rules->gauge_count; i++) {
        assert_string_equal(lua->gauges[i].name, rules->gauges[i].name);
        assert_string_equal(lua->gauges[i].label, rules->gauges[i].label);
        assert_string_equal(lua->gauges[i].help, rules->gauges[i].help);
    }
}

static void count_line(void *lines, LineStyle style, const char *line) {
    (void)style, (void)line;
    ++*(int *)lines;
}

RULES_TEST(the_lua_tells_the_story_of_a_possible_game) {
    const RuleSet *lua = lua_of(rules);
    for (int number = 0; number < starting_point_count(rules) + 10; number++) {
        SCOPED(settings_free) Settings settings = sample_settings(rules, NEARBY, number);
        Settings same = {lua, settings.values};
        Board board;
        board_set_up(&board, &same);
        for (int game = 1, lines = 0; game <= quick_or_whole(3, 50); game++, lines = 0) {
            GameResult told = board_play(&board, game, &(Narrator){count_line, &lines});
            const char *fault = told.mistake ? told.mistake->reason
                                             : required_hooks(rules)->fault_in(&settings, &told);
            require(!fault, "%s, in game %d of %s", fault, game, settings_in_words(&settings));
            GameResult silent = board_play(&board, game, NULL);
            assert_true(lines > 0 && same_result(rules, &told, &silent));
        }
        board_put_away(&board);
    }
}

RULES_TEST(every_scenario_agrees) {
    Trial trial = trial_of(lua_of(rules));
    for (int number = 0; number < starting_point_count(rules); number++) {
        SCOPED(settings_free) Settings settings = starting_point(rules, number);
        try_settings(&trial, &settings,
                     (number ? 1 : SHARES_FOR_THE_DEFAULTS) * quick_or_whole(1, number ? 15 : 6));
    }
    require_agreement(&trial, 1);
}

static bool games_differ(const Settings *one, const Settings *other) {
    Board boards[2];
    board_set_up(&boards[0], one);
    board_set_up(&boards[1], other);
    bool differ = false, huge = false;
    for (int game = 1; game <= GAMES_TO_DIFFER && !differ && !huge; game++) {
        GameResult first = board_play(&boards[0], game, NULL),
                   second = board_play(&boards[1], game, NULL);
        huge = first.outcome == UNFINISHED || second.outcome == UNFINISHED;
        differ = !huge && !same_result(one->rules, &first, &second);
    }
    board_put_away(&boards[0]);
    board_put_away(&boards[1]);
    return differ;
}

// Value `index` of a slot: each choice, or the ends of what is plausible, or else two at random.
static bool set_option(Settings *settings, const Slot *slot, int index, Rng *rng) {
    int count = 0;
    SCOPED(free_pointer) Value *options = settings_options(settings, slot->param, &count);
    Value ends[2];
    if (count == 0 && !plausible_values(settings, slot, &ends[0], &ends[1]))
        return try_another_value(settings, slot, NEARBY, rng);
    if (index >= (count ? count : 2) || (!count && !value_allowed(slot->param, ends[index])))
        return false;
    settings_set(settings, slot, count ? options[index] : ends[index]);
    Conflicts conflicts;
    return settings_check(settings, &conflicts);
}

// It is tried in the first scenario, or failing that the first random settings, where it matters.
static void try_option(Trial *trial, const RuleSet *rules, const Param *param, int index) {
    Rng rng = rng_for_game(2, (uint64_t)index);
    for (int number = 0; number < SAMPLES_SEARCHED; number++) {
        SCOPED(settings_free) Settings base = sample_settings(rules, NEARBY, number);
        int count = 0;
        SCOPED(free_pointer) Slot *slots = settings_slots(&base, &count);
        FOR_EACH (slot, slots, count) {
            if (slot->param != param)
                continue;
            SCOPED(settings_free) Settings changed = settings_copy(&base);
            if (set_option(&changed, slot, index, &rng) && games_differ(&base, &changed)) {
                try_settings(trial, &changed, quick_or_whole(2, 4));
                return;
            }
        }
    }
}

static void try_options(Trial *trial, const RuleSet *rules, const Param *params, int *seen) {
    for (const Param *param = params; param->name; param++) {
        if (param->type == TYPE_LIST)
            try_options(trial, rules, param->fields, seen);
        else if (param->kind == KIND_RULING || param->kind == KIND_TACTIC)
            for (int i = 0; i < (param->choices ? name_count(param->choices) : 2); i++)
                if (!((param->choices || param->type == TYPE_SWITCH) && i == param->initial &&
                      params == rules->params) &&
                    (*seen)++ % quick_or_whole(8, 1) == 0)
                    try_option(trial, rules, param, i);
    }
}

RULES_TEST(rulings_and_tactics_agree) {
    Trial trial = trial_of(lua_of(rules));
    try_options(&trial, rules, rules->params, &(int){0});
    require_agreement(&trial, 0.9);
}

static void try_random_settings(const RuleSet *rules, Reach reach, int samples,
                                double share_compared) {
    Trial trial = trial_of(lua_of(rules));
    for (int number = 0; number < samples; number++) {
        SCOPED(settings_free)
        Settings settings = sample_settings(rules, reach, starting_point_count(rules) + number);
        try_settings(&trial, &settings, quick_or_whole(1, 2));
    }
    require_agreement(&trial, share_compared);
}

RULES_TEST(house_rules_agree) {
    try_random_settings(rules, NEARBY, quick_or_whole(8, 60), 0.7);
}

RULES_TEST(far_settings_agree) {
    try_random_settings(rules, ANYWHERE, quick_or_whole(5, 40), 0.2);
}

RULES_TEST(an_off_by_one_is_caught) {
    Trial trial = trial_of(NULL);
    const GameTestHooks *hooks = required_hooks(rules);
    const char *lua = lua_of(rules)->file->text, *at = strstr(lua, hooks->sound_lua);
    require(at, "the Lua no longer has the words %s", hooks->sound_lua);
    SCOPED_TEXT faulty = text_format("%.*s%s%s", (int)(at - lua), lua, hooks->faulty_lua,
                                     at + strlen(hooks->sound_lua));
    trial.lua = rules_of_lua("faulty", faulty.bytes);
    SCOPED(settings_free) Settings settings = settings_new(rules);
    try_settings(&trial, &settings, SHARES_FOR_THE_DEFAULTS / 2); // usually enough
    if (trial.differences.length == 0)
        try_settings(&trial, &settings, SHARES_FOR_THE_DEFAULTS); // as every_scenario_agrees has
    assert_true(trial.differences.length > 0);
    text_free(&trial.differences);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lua_declares_what_the_c_does),
        cmocka_unit_test(the_lua_tells_the_story_of_a_possible_game),
        cmocka_unit_test(every_scenario_agrees),
        cmocka_unit_test(rulings_and_tactics_agree),
        cmocka_unit_test(house_rules_agree),
        cmocka_unit_test(far_settings_agree),
        cmocka_unit_test(an_off_by_one_is_caught),
    };
    return run_on_each_rule_set(tests, COUNT_OF(tests));
}
