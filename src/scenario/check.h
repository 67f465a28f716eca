// Refuses contradictions at every point of `vary`, and says where the user made them.
#pragma once

#include "scenario/scenario.h"

bool scenario_check(Scenario *scenario, Faults *faults);
