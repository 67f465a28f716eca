// The stages and gauges that a rules file reports.
#include "base/read/source.h"
#include "batch/worker.h"
#include "lua/rules_file.h"
#include "support/games.h"
#include "support/testing.h"

#include <string.h>

// "turn: 5 4 | 3 4 (2 turns)", or else the game's mistake.
static Text course_in_words(const RuleSet *rules) {
    SCOPED(settings_free) Settings settings = settings_new(rules);
    SCOPED(course_free) Course course = {.gauge_count = rules->gauge_count};
    GameResult result = follow_one_game(&settings, 1, 1, NULL, &course);
    if (result.mistake)
        return text_format("%s", result.mistake->reason);
    Text words = text_format("%s:", rules->stage);
    for (int stage = 1; stage <= course.stages; stage++) {
        text_add(&words, stage > 1 ? " |" : "");
        FOR_EACH (gauge, gauges_after(&course, stage), course.gauge_count)
            text_addf(&words, " %d", *gauge);
    }
    text_addf(&words, " (%d turns%s)", result.metrics[TURNS],
              course.played_on ? ", played on" : "");
    return words;
}

static void expect(const char *top, const char *play, const char *words) {
    SCOPED_TEXT lua = text_format("%s\nfunction play()\n%s\nreturn 'draw' end", top, play);
    SCOPED_TEXT found = course_in_words(rules_of_lua("stages", lua.bytes));
    require(strstr(found.bytes, words), "%s\ngave: %s\nand not: %s", lua.bytes, found.bytes, words);
}

TEST(a_gauge_with_no_value_stays_as_it_was) {
    expect("rules { gauges = { 'food' } }",
           "end_turn() end_turn(5, nil, -2) end_turn(nil, 8/2) end_turn(true, false)",
           "turn: 0 0 0 | 5 0 -2 | 5 4 -2 | 1 0 -2 (4 turns)");
    expect("rules { max_turns = 2 }", "for men = 1, 9 do end_turn(men) end", "1 0 | 2 0 (2 turns)");
}

TEST(dice_after_the_last_stage_are_noticed) {
    expect("", "d6() end_turn(1) d6() end_turn(2)", "(2 turns)");
    expect("", "end_turn(1) d6()", "(1 turns, played on)");
    expect("", "math.random()", "turn: (0 turns, played on)");
    expect("", "", "turn: (0 turns)");
}

TEST(a_stage_may_be_longer_than_a_turn) {
    const char *play = "end_turn() end_turn() end_stage(9, 8) end_turn() end_stage(7)";
    expect("rules { stage = 'wave' }", play, "wave: 9 8 | 7 8 (3 turns)");
    expect("rules = { stage = 'wave' }", play, "wave: 9 8 | 7 8 (3 turns)");
    expect("rules { stage = 'wave' } local done = end_stage", "done(1, 2)", "wave: 1 2 (0 turns)");
    expect("rules { stage = 'wave' }", "end_stage(tostring(end_stage) ~= 'function: 0')",
           "wave: 1 0");
    expect("rules { stage = 'day' }", "end_turn(3, 2)", "day: 3 2 (1 turns)");
}

TEST(misuse_is_explained) {
    const char *waves = "rules { stage = 'wave' }";
    expect("", "end_stage(1, 2)", "as in stage = \"assault\"");
    expect(waves, "end_turn(1, 2) end_stage()", "give the values to end_stage()");
    expect(waves, "end_stag(1, 2)", "Did you mean \"end_stage\"?");
    expect(waves, "end_stage(1, 2, 3)", "end_stage() was given 3 values");
    expect(waves, "end_stage(1, 2.5)", "strength_b, for end_stage(),");
    expect(waves, "for _ = 1, 1000001 do end_stage() end", "past 1,000,000 stages");
}

TEST(a_file_may_have_an_end_stage_of_its_own) {
    const char *own = "turn: 4 0 (1 turns)";
    expect("function end_stage(men) end_turn(men) end", "end_stage(4)", own);
    expect("local function end_stage(men) end_turn(men) end", "end_stage(4)", own);
    expect("", "end_stage = end_stage or 4 end_turn(end_stage)", own);
    expect("", "if not end_stage then end_turn(4) end", own);
    expect("function end_stage(men) end_turn(men) end rules { stage = 'day' }", "end_stage(4)",
           "day: 4 0 (1 turns)");
}

TEST(like_brings_no_stage_or_gauges) {
    expect("rules { like = 'rorkes-drift-1970' }", "end_turn(30, 160)", "turn: 30 160 (1 turns)");
    const RuleSet *rules = rules_of_lua(
        "like", "rules { like = 'heliograph', gauges = { 'tunes' } } function play() end");
    assert_int_equal(rules->gauge_count, COMMON_GAUGES + 1);
    assert_string_equal(rules->gauges[COMMON_GAUGES].name, "tunes");
}

static void expect_every_stage(const RuleSet *rules) {
    SCOPED(settings_free) Settings settings = settings_new(rules);
    SCOPED(course_free) Course course = {.gauge_count = rules->gauge_count};
    for (uint64_t game = 1; game <= 30; game++) {
        GameResult result = follow_one_game(&settings, 1, game, NULL, &course);
        require(!result.mistake && course.stages > 0 && !course.played_on &&
                    course.stages == result.metrics[TURNS],
                "%s does not report the whole of game %d", rules->name, (int)game);
    }
}

TEST(the_files_that_we_ship_report_their_last_stage) {
    expect_every_stage(find_builtin_rule_set("dice-battle"));
    expect_every_stage(rules_of_lua("starter", starter_lua_text()));
    for (const char *const *name =
             STRINGS("card-skirmish", "pistols", "relief-column", "volley-duel");
         *name; name++) {
        SCOPED(arena_free) Arena memory = {0};
        const Source *source = source_read(&memory, shortf("examples/%s.lua", *name).text,
                                           "example", 1, (Place){0}, &(Faults){0});
        assert_non_null(source);
        expect_every_stage(rules_of_lua(*name, source->text));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gauge_with_no_value_stays_as_it_was),
        cmocka_unit_test(dice_after_the_last_stage_are_noticed),
        cmocka_unit_test(a_stage_may_be_longer_than_a_turn),
        cmocka_unit_test(misuse_is_explained),
        cmocka_unit_test(a_file_may_have_an_end_stage_of_its_own),
        cmocka_unit_test(like_brings_no_stage_or_gauges),
        cmocka_unit_test(the_files_that_we_ship_report_their_last_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
