// A rule set with a scenario's counts and links added. It plays the very games of its original.
#pragma once

#include "rules/counts.h"
#include "rules/settings.h"

// Each gives a copy, which lasts as long as `memory` and the array, with these in place of any that
// the rules had. A link comes after those that it follows.
const RuleSet *rules_with_counts(Arena *memory, const RuleSet *rules, const GameCount *counts,
                                 int count);
const RuleSet *rules_with_links(Arena *memory, const RuleSet *rules, const LinkedParam *links,
                                int count);
