// The built-in games.
#pragma once

#include "rules/ruleset.h"

extern const RuleSet *const rule_sets[]; // ends with NULL

const RuleSet *find_rule_set(const char *name); // or NULL
