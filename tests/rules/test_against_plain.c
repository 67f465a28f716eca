// The fast games against the plain ones that the benchmark times them by.
#include "support/agreement.h"
#include "support/each_rule_set.h"
#include "support/random_settings.h"

typedef struct {
    Reach reach;
    int samples, games;
} Trial;

static void run_trial(const RuleSet *rules, Trial trial) {
    const GameTestHooks *hooks = required_hooks(rules);
    if (!hooks->plain_play)
        skip();
    RuleSet plain = plain_version(rules, hooks);
    SCOPED_TEXT differences = {0};
    int compared = 0;
    for (int number = 0; number < trial.samples; number++) {
        Settings settings = sample_settings(rules, trial.reach, number);
        compared += compare_forms(&settings, &plain, trial.games, 0, &differences) > 0;
        settings_free(&settings);
    }
    require(differences.length == 0, "\n%s", differences.bytes);
    require(3 * compared >= trial.samples, "only %d of %d settings could be compared", compared,
            trial.samples);
}

RULES_TEST(the_scenarios_play_as_the_plain_game_does) {
    run_trial(rules, (Trial){NEARBY, starting_point_count(rules), 20000});
}

RULES_TEST(house_rules_play_as_the_plain_game_does) {
    run_trial(rules, (Trial){NEARBY, 60, 3000});
}

RULES_TEST(far_settings_play_as_the_plain_game_does) {
    run_trial(rules, (Trial){ANYWHERE, 60, 1000});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scenarios_play_as_the_plain_game_does),
        cmocka_unit_test(house_rules_play_as_the_plain_game_does),
        cmocka_unit_test(far_settings_play_as_the_plain_game_does),
    };
    return run_on_each_rule_set(tests, COUNT_OF(tests));
}
