// Plays a timeline, for tests.
#pragma once

#include "analysis/result.h"

typedef struct {
    Counts outcomes;
    Timeline *timeline; // the caller frees it
} Followed;

Followed follow_games(const Settings *settings, uint64_t games, uint64_t seed, Asked asked);
