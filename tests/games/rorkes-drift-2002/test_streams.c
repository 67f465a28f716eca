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
    assert_in_range(count_differing_outcomes(&usual, &changed, GAMES), 1, GAMES / 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_small_change_seldom_changes_the_winner)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
