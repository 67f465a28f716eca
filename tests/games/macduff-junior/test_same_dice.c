// The C and the Lua roll their dice in the same order, so each game must go alike in both. That
// finds slips which are too rare or too small to show in the odds.
#include "games/list.h"
#include "games/macduff-junior/params.h"
#include "lua/rules_file.h"
#include "support/games.h"
#include "support/random_settings.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require_same_games(Settings settings, int games) {
    const RuleSet *rules = settings.rules;
    Settings same = {rules_of_lua(rules->name, lua_text_of(rules)), settings.values};
    Board in_c, in_lua;
    board_set_up(&in_c, &settings);
    board_set_up(&in_lua, &same);
    SCOPED(course_free) Course own = {.gauge_count = rules->gauge_count}, its = own;
    for (int game = 1; game <= games; game++) {
        GameResult one = board_follow(&in_c, game, NULL, &own);
        GameResult other = board_follow(&in_lua, game, NULL, &its);
        require(!other.mistake && same_result(rules, &one, &other), "game %d differs, of %s", game,
                settings_in_words(&settings));
        size_t size = (size_t)(own.stages * own.gauge_count) * sizeof *own.gauges;
        require(own.stages == its.stages && memcmp(own.gauges, its.gauges, size) == 0,
                "the gauges of game %d differ, of %s", game, settings_in_words(&settings));
    }
    board_put_away(&in_c);
    board_put_away(&in_lua);
    settings_free(&settings);
}

TEST(the_c_and_the_lua_agree_game_for_game) {
    const RuleSet *rules = find_rule_set("macduff-junior");
    int scenarios = starting_point_count(rules);
    int house_rules = getenv("SANITIZED") ? 4 : 40;
    for (int sample = 0; sample < scenarios + house_rules; sample++)
        require_same_games(sample_settings(rules, NEARBY, sample), sample < scenarios ? 30 : 8);
}

// Any row may be weak or late, and come on anywhere: on an edge, on a friend or among the enemy.
static void weaken_and_delay(Settings *settings, UnitRow *row, Rng *rng) {
    const MacduffParams *p = settings->values;
    UnitRow before = *row;
    row->figures_missing = rng_below(rng, 2) ? rng_below(rng, p->figures[row->type]) : 0;
    row->arrival_turn = rng_below(rng, 2) ? rng_below(rng, 8) : 0;
    row->arrival_roll = rng_below(rng, 2) ? rng_below(rng, DIE_FACES + 1) : 0;
    int column = 1 + rng_below(rng, 20), line = 1 + rng_below(rng, 16);
    if (rng_below(rng, 2))
        snprintf(row->at, sizeof row->at, "%d,%d", column, line);
    Conflicts conflicts;
    if (!settings_check(settings, &conflicts))
        *row = before;
}

TEST(they_agree_with_weak_and_late_units) {
    for (int sample = 0; sample < (getenv("SANITIZED") ? 6 : 50); sample++) {
        Settings settings = sample_settings(find_rule_set("macduff-junior"), NEARBY, sample);
        MacduffParams *p = settings.values;
        Rng rng = rng_for_game(3, (uint64_t)sample);
        p->arrival_spread = rng_below(&rng, 4);
        for (Force *force = p->forces; force < p->forces + 2; force++)
            for (int i = 0; i < force->row_count; i++)
                weaken_and_delay(&settings, &force->rows[i], &rng);
        require_same_games(settings, 6);
    }
}

// Here the units fill several vectors, and the map is too large for everything to be cached.
TEST(they_agree_in_a_great_battle) {
    Settings settings = settings_new(find_rule_set("macduff-junior"));
    hooks_for(settings.rules)->tenfold(&settings);
    require_same_games(settings, getenv("SANITIZED") ? 1 : 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_c_and_the_lua_agree_game_for_game),
                                       cmocka_unit_test(they_agree_with_weak_and_late_units),
                                       cmocka_unit_test(they_agree_in_a_great_battle)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
