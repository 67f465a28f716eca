#include "support/each_rule_set.h"

#include "games/list.h"
#include <string.h>

int run_on_each_rule_set(const struct CMUnitTest *tests, int count) {
    const char *only = getenv("GAME");
    bool failed = only ? !find_rule_set(only) : !rule_sets[0];
    for (const RuleSet *const *rules = rule_sets; *rules; rules++) {
        if (only && strcmp(only, (*rules)->name) != 0)
            continue;
        struct CMUnitTest *group = duplicate(tests, (size_t)count * sizeof *tests);
        ShortText *names = allocate((size_t)count, sizeof *names);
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

const GameTestHooks *required_hooks(const RuleSet *rules) {
    const GameTestHooks *hooks = hooks_for(rules);
    require(hooks && hooks->fault_in, "%s has no GameTestHooks in tests/games/*/hooks.c",
            rules->name);
    return hooks;
}
