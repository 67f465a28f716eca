// Whether two forms of one game have the same odds: the whole distribution of the outcome and of
// each metric, of each metric in the games that side A wins, and of each gauge at a few stages.
#pragma once

#include "rules/settings.h"

enum { FEWEST_GAMES_COMPARED = 100 };

// Plays up to `wanted` games by the settings' own rules, and as many by `other`, which has the same
// parameters. Huge games get fewer, as does a rules file once it has spent `steps`. Returns how
// many were compared, or 0 if too few could be. Adds a line to `differences` for each.
int compare_forms(const Settings *settings, const RuleSet *other, int wanted, int64_t steps,
                  Text *differences);
