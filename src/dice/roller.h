// Rolls any dice notation: a small one by one look-up, and a large one die by die. Which draws are
// made depends on the notation alone, never on what the cache holds.
#pragma once

#include "base/cache.h"
#include "base/text.h"
#include "dice/rng.h"

typedef struct Roller Roller;

// The dice that `notation` describes, parsed and prepared once for each cache. NULL if it is no
// notation; `reason` then gets whole sentences on what is wrong and what would do.
Roller *roller_of(Cache *cache, const char *notation, size_t length, Text *reason);

int64_t roller_roll(Rng *rng, const Roller *roller);

// How many of n rolls reach the score, for n from 0 to 1,000,000,000.
int64_t roller_hits(Rng *rng, Cache *cache, Roller *roller, int64_t n, int64_t score);

// About how many draws those take at most, for a game's budget of steps.
int64_t roller_cost(const Roller *roller);
int64_t roller_hits_cost(const Roller *roller, int64_t n);

// Likewise for making the tables of the roller, and of hits on that score. Each game is told once,
// whether or not an earlier one has made them, and after that is told 0.
int64_t roller_setup_cost(Roller *roller, uint64_t game);
int64_t roller_score_setup_cost(Roller *roller, int64_t score, uint64_t game);
