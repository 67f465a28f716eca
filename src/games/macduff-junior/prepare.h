// From checked settings to a game that is ready for its first turn.
#pragma once

#include "games/macduff-junior/game.h"

void *macduff_prepare(const Settings *settings, PrepareContext context);
void macduff_reset(Game *game, int mirroring);
