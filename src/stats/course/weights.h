// How much each gauge tells of who is ahead.
#pragma once

#include "stats/course/positions.h"

// The least-squares weights for a score of 1 if side A won, -1 if side B did, and otherwise 0. A
// gauge that adds nothing to the earlier ones gets none.
void fit_weights(const Position *const *positions, size_t count, int gauge_count, double *weights);
