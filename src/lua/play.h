// Runs a rules file: to learn what it declares, and then as any RuleSet is played.
#pragma once

#include "lua/declare/rules.h"

// Completes a file that has only its name and its script. Returns false after a fault.
bool load_rules(Arena *memory, RulesFile *file, Faults *faults);

// Of a game that a rules file prepared, less those for the tables of its dice. They are counted
// ten thousand at a time.
int64_t steps_of_last_game(const void *prepared);
