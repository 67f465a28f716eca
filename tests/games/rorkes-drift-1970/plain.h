// The 1970 game played die by die, sharing nothing with the fast one but its parameters.
#pragma once

#include "games/rorkes-drift-1970/params.h"

void *plain_drift_1970_prepare(const Settings *settings, PrepareContext context);
void plain_drift_1970_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result);
