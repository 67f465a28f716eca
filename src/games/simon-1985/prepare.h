// Laying out the table once, and the men and cards for each game.
#pragma once

#include "games/simon-1985/game.h"

void *simon_prepare(const Settings *settings, PrepareContext context);
void simon_set_up(Game *game, Rng rng, GameResult *result);
