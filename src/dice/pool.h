// Many like trials in one draw: the hits of a volley, or the summed results of like fights.
#pragma once

#include "dice/table.h"

typedef struct {
    const Table *rows; // rows[n] is the sum of n trials
    int most;          // the last row
} Pool;

enum { MOST_TRIAL_VALUES = 16, LONGEST_POOL = 128 };

// Merges the sorted `sums`, each moved on by one more `trial`, into a sorted list without repeats.
// Returns its length.
int pool_add_trial(const Odds *sums, int sum_count, const Odds *trial, int count, Odds *merged);

// Sums of up to `most` trials (at least one), each giving one of these values. Several counts may
// be packed into the bits of a value, as long as each has room for its sum.
Pool pool_of_trials(Cache *cache, const Odds *trial, int count, int most);

// Successes among like dice. `usual` is as many as are expected at once; more only cost more draws.
Pool pool_of_chance(Cache *cache, Chance success, int usual);

// The sum of `n` trials, where n is at most pool.most.
static inline uint32_t pool_draw(Rng *rng, Pool pool, int n) {
    return table_draw(rng, pool.rows[n]);
}

// The sum of any number of trials.
static inline int pool_roll(Rng *rng, Pool pool, int n) {
    uint32_t sum = 0;
    for (; UNLIKELY(n > pool.most); n -= pool.most)
        sum += pool_draw(rng, pool, pool.most);
    return (int)(sum + pool_draw(rng, pool, n));
}
