// Variants keep the same luck after they have begun to differ, which narrows a comparison.
#include "games/rorkes-drift-2002/params.h"
#include "support/games.h"
#include "support/testing.h"

extern const RuleSet rorkes_drift_2002_rules;

// With one stream of dice for a whole game, the winner differs in 30% of games.
TEST(a_small_change_seldom_changes_the_winner) {
    enum { GAMES = 2000 };
    SCOPED(settings_free) Settings usual = settings_new(&rorkes_drift_2002_rules);
    SCOPED(settings_free) Settings changed = settings_new(&rorkes_drift_2002_rules);
    ((Drift2002Params *)changed.values)->hospital.fit++;
    Board first, second;
    board_set_up(&first, &usual);
    board_set_up(&second, &changed);
    int differing = 0;
    for (int game = 1; game <= GAMES; game++)
        differing +=
            board_play(&first, game, NULL).outcome != board_play(&second, game, NULL).outcome;
    board_put_away(&first);
    board_put_away(&second);
    assert_in_range(differing, 1, GAMES / 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_small_change_seldom_changes_the_winner)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
