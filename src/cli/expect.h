// --expect: conditions that every result must meet.
#pragma once

#include "analysis/result.h"
#include "cli/call.h"

// Reads each condition against each scenario's rule set, so that a wrong one is refused before
// play.
bool expectations_read(Call *call);

// Notes a fault for each condition that the result does not meet. Returns whether it met them all.
bool expectations_met(Call *call, const Result *result);
