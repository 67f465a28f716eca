// One side's best plan against the other's strategy.
#pragma once

#include "analysis/best/search.h"

bool can_try_all(const Tactics *tactics);

// Races all the side's plans, or else climbs from its likeliest and, if `widely`, from others too.
// Gains well below the tolerance may be missed.
Plan find_reply(Search *search, const Strategy strategies[2], int side, double tolerance,
                bool widely);

// Puts back each tactic whose change does not help.
Plan without_idle_changes(Search *search, const Strategy strategies[2], int side, Plan plan,
                          double tolerance);
