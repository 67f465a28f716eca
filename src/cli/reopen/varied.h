// What a table's varied columns say of the points that were played.
#pragma once

#include "cli/reopen/reopening.h"

// Adds --vary, or else fills in `points`. Returns whether anything was varied.
bool add_points(Reopening *reopening);

// Adds --vary and --for, with the values that a tune's table lists.
bool add_candidates(const Reopening *reopening);
