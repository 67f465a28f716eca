// Successes among dice of two kinds in one draw: a volley from the fit and the wounded together.
#pragma once

#include "dice/table.h"

enum { MOST_OF_A_KIND = 15 }; // in one draw; one less than a power of two

typedef struct {
    Table rows[MOST_OF_A_KIND + 1][MOST_OF_A_KIND + 1]; // by the number of each kind
} MixedPool;

const MixedPool *mixed_pool(Cache *cache, Chance first_succeeds, Chance second_succeeds);

static inline int mixed_pool_roll(Rng *rng, const MixedPool *pool, int first, int second) {
    uint32_t sum = 0;
    while (UNLIKELY((first | second) > MOST_OF_A_KIND)) {
        int of_first = least(first, MOST_OF_A_KIND), of_second = least(second, MOST_OF_A_KIND);
        sum += table_draw(rng, pool->rows[of_first][of_second]);
        first -= of_first;
        second -= of_second;
    }
    return (int)(sum + table_draw(rng, pool->rows[first][second]));
}
