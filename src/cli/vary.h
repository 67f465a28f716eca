// --vary, --points and --for: the grids that a command is given.
#pragma once

#include "analysis/best/tactics.h"
#include "cli/call.h"

// Gives each scenario the grid of the options, or leaves it its saved one. One without is refused.
bool vary_read(Call *call);

// Adds an axis for each time that the option was given. None may also be --set.
bool vary_read_axes(Call *call, Option option, const Settings *settings, Grid *grid);

// For a command that plays each scenario's own values: drops any saved sweep, and says so.
void vary_drop(Call *call);

// The tactics to search, as tactics_of() has them, for side `only` or, if that is -1, for both.
// Refuses none at all, and too many.
bool vary_read_tactics(Call *call, const Settings *settings, const Grid *vary, int only,
                       Tactics tactics[2]);
