// --set: changes to a scenario, and the record of them.
#pragma once

#include "scenario/scenario.h"

// Applies "PATH=VALUE" from the command line, and adds it to `changes`.
bool scenario_set(Arena *memory, Scenario *scenario, const char *assignment, Place place,
                  Faults *faults);

// For a scenario from a result: moves the point that it was played at from `vary` into `changes`.
void scenario_settle_point(Arena *memory, Scenario *scenario);

// Sets a value, and notes it among the scenario's changes.
void scenario_change(Arena *memory, Scenario *scenario, const Slot *slot, Value value);
