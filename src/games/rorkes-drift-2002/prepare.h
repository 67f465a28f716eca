// Turns the parameters into tables, and sets up the garrison.
#pragma once

#include "games/rorkes-drift-2002/game.h"

void *drift_2002_prepare(const Settings *settings, PrepareContext context);
