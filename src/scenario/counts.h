// Gives a scenario its counts.
#pragma once

#include "scenario/definition.h"
#include "scenario/scenario.h"

// Each takes the place of any earlier count of its name.
bool scenario_add_counts(Arena *memory, Scenario *scenario, Definitions counts, Faults *faults);

// Adds each count of `lender` whose name is new to the scenario, if its game has what that needs.
void scenario_borrow_counts(Arena *memory, Scenario *scenario, const RuleSet *lender);
