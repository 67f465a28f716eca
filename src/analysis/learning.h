// Learns each side's chance from any position, on games of its own that no run plays.
#pragma once

#include "analysis/result.h"
#include "batch/runner.h"

// How many games to learn from, for this effort.
uint64_t games_for_learning(Effort effort, double z);

// It stops short of `games` if the runner is stopped, or if the positions would take too much
// memory. Its progress is told as going `from` one share of the whole task `to` another.
Forecast learn_forecast(Runner *runner, const Settings *settings, uint64_t seed, uint64_t games,
                        double from, double to);
