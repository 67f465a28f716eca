#include "support/each_rule_set.h"

int run_on_each_rule_set(const struct CMUnitTest *tests, int count) {
    bool failed = !rule_sets[0];
    for (const RuleSet *const *rules = rule_sets; *rules; rules++) {
        struct CMUnitTest *group = duplicate(tests, (size_t)count * sizeof *tests);
        Short *names = allocate((size_t)count, sizeof *names);
        for (int i = 0; i < count; i++) {
            names[i] = shortf("%s: %s", (*rules)->name, tests[i].name);
            group[i].name = names[i].text;
            group[i].initial_state = (void *)*rules;
        }
        failed |= _cmocka_run_group_tests((*rules)->name, group, (size_t)count, NULL, NULL) != 0;
        free(names);
        free(group);
    }
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

const Kit *required_kit(const RuleSet *rules) {
    const Kit *kit = kit_for(rules);
    require(kit && kit->fault_in, "%s has no Kit in tests/games/*/kit.c", rules->name);
    return kit;
}
