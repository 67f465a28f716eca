// The built-in games.
#pragma once

#include "rules/ruleset.h"

enum { MOST_RULE_SETS = 16 };

// Each list ends with NULL.
extern const RuleSet *const rule_sets[];     // the games in C
extern const char *const rules_file_games[]; // those that have only a NAME.lua

const RuleSet *find_rule_set(const char *name); // or NULL
