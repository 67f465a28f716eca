// What a table's varied columns say of the points that were played.
#pragma once

#include "cli/reopen/reopening.h"

// Marks the columns that are parameters, and spells their values as muster does.
void mark_parameters(Sheet *sheet, const Settings *settings);

// Adds --vary, or else fills in `points`. Returns whether anything was varied.
bool add_points(Reopening *reopening);

// Adds --vary and --for, with the values that a tune's table lists.
bool add_candidates(const Reopening *reopening);
