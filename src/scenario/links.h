// Gives a scenario its links: the parameters that follow others.
#pragma once

#include "scenario/definition.h"
#include "scenario/scenario.h"

// Each takes the place of any earlier link or saved sweep of its parameter.
bool scenario_add_links(Arena *memory, Scenario *scenario, Definitions links, Faults *faults);

// A link with no formula undoes an earlier one, and is then taken out of `given`. This comes before
// any values beside it, so that the parameter stays as it stood.
void scenarios_undo_links(Arena *memory, Scenario *scenarios, size_t count, Definitions *given);

// For a list that has been given new rows. Links of the old rows go, and the others look for their
// rows again by name. One that has lost a row is a contradiction, unless something replaces it.
void scenario_relink(Arena *memory, Scenario *scenario, const Param *list);
