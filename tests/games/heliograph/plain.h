// Heliograph played die by die: the check on the fast game, and the baseline for its speed.
#pragma once

#include "games/heliograph/params.h"

void *plain_heliograph_prepare(const Settings *settings, PrepareContext context);
void plain_heliograph_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result);
