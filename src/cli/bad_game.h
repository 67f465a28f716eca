// Tells of a game that met a mistake in a rules file, and how to see that game.
#pragma once

#include "cli/call.h"

void refuse_bad_game(Call *call, const Settings *settings, uint64_t seed, const BadGame *bad);

// The same without the command, for the replay itself.
void refuse_mistake(Faults *faults, const RuleSet *rules, const Mistake *mistake);
