// Variants keep the same luck after they have begun to differ, which narrows a comparison.
#include "games/rorkes-drift-1970/params.h"
#include "support/games.h"
#include "support/testing.h"

extern const RuleSet drift_1970_rules;

// With one stream of dice for a whole game, the winner differs in 24% of games.
TEST(a_small_change_seldom_changes_the_winner) {
    enum { GAMES = 4000 };
    SCOPED(settings_free) Settings usual = settings_new(&drift_1970_rules);
    SCOPED(settings_free) Settings changed = settings_new(&drift_1970_rules);
    ((Drift1970Params *)changed.values)->zulus += 10;
    assert_in_range(count_differing_outcomes(&usual, &changed, GAMES), 1, GAMES / 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_small_change_seldom_changes_the_winner)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
