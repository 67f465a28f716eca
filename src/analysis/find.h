// Finds a game worth replaying.
#pragma once

#include "batch/runner.h"
#include "scenario/scenario.h"

typedef struct {
    enum { FIND_OUTCOME, FIND_COUNT, FIND_MAX, FIND_MIN } kind;
    int index; // the outcome or the metric
} WantedGame;

// The first of the scenario's games that fits best, or 0 if none has the outcome or is counted.
uint64_t find_game(Runner *runner, const Scenario *scenario, WantedGame wanted);
