// Gives a scenario its links: the parameters that follow others.
#pragma once

#include "scenario/definition.h"
#include "scenario/scenario.h"

// Each takes the place of any earlier link or saved sweep of its parameter. One with no formula
// undoes the link.
bool scenario_add_links(Arena *memory, Scenario *scenario, Definitions links, Faults *faults);

// For a list that has been given new rows. Links of the old rows go, and the others look for their
// rows again by name.
void scenario_relink(Arena *memory, Scenario *scenario, const Param *list, Faults *faults);
