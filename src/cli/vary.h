// --vary, --points and --for: the grids that a command is given.
#pragma once

#include "cli/call.h"

// Gives each scenario the grid of the options, or leaves it its saved one. One without is refused.
bool vary_read(Call *call);

// Adds an axis for each time that the option was given. None may also be --set.
bool vary_read_axes(Call *call, Option option, const Settings *settings, Grid *grid);

// For a command that plays each scenario's own values: drops any saved sweep, and says so.
void vary_drop(Call *call);
