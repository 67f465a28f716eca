// Seeded random settings, made from a rule set's declarations alone. All of them pass its check.
#pragma once

#include "rules/settings.h"

typedef enum {
    NEARBY,   // house rules that a club might try
    ANYWHERE, // the whole of each range, its ends above all
} Reach;

// The defaults, and then each built-in scenario of the rule set.
int starting_point_count(const RuleSet *rules);
Settings starting_point(const RuleSet *rules, int index);

// Sample `number` of an endless series: first the starting points as they are, and then each in
// turn with a few or many values changed, and sometimes with lists of other lengths.
Settings sample_settings(const RuleSet *rules, Reach reach, int number);

// Gives the slot another value and returns true, or leaves the settings as they were.
bool try_another_value(Settings *settings, const Slot *slot, Reach reach, Rng *rng);
