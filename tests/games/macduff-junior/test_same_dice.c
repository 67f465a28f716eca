// The C and the Lua roll their dice in the same order, so each game must go alike in both. That
// finds slips which are too rare or too small to show in the odds.
#include "games/list.h"
#include "lua/rules_file.h"
#include "support/games.h"
#include "support/random_settings.h"
#include "support/testing.h"

#include <stdlib.h>

static void require_same_games(int sample, int games) {
    const RuleSet *rules = find_rule_set("macduff-junior");
    SCOPED(settings_free) Settings settings = sample_settings(rules, NEARBY, sample);
    Settings same = {rules_of_lua(rules->name, lua_text_of(rules)), settings.values};
    Board in_c, in_lua;
    board_set_up(&in_c, &settings);
    board_set_up(&in_lua, &same);
    for (int game = 1; game <= games; game++) {
        GameResult one = board_play(&in_c, game, NULL), other = board_play(&in_lua, game, NULL);
        require(!other.mistake && same_result(rules, &one, &other), "game %d differs, of %s", game,
                settings_in_words(&settings));
    }
    board_put_away(&in_c);
    board_put_away(&in_lua);
}

TEST(the_c_and_the_lua_agree_game_for_game) {
    int scenarios = starting_point_count(find_rule_set("macduff-junior"));
    int house_rules = getenv("SANITIZED") ? 4 : 40;
    for (int sample = 0; sample < scenarios + house_rules; sample++)
        require_same_games(sample, sample < scenarios ? 30 : 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_c_and_the_lua_agree_game_for_game)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
