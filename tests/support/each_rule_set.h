// Runs the same tests on every rule set.
#pragma once

#include "support/games.h"
#include "support/testing.h"

#define RULES_TEST(name)                                                                           \
    static void name##_for(const RuleSet *rules);                                                  \
    static void name(void **state) {                                                               \
        name##_for(*state);                                                                        \
    }                                                                                              \
    static void name##_for(const RuleSet *rules)

// Keeps to one if the environment names it in GAME. Returns the exit status of the test program.
int run_on_each_rule_set(const struct CMUnitTest *tests, int count);

// Fails the test if there is none.
const GameTestHooks *required_hooks(const RuleSet *rules);
