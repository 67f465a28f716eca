// Successes among dice of two kinds in one draw: a volley from the fit and the wounded together.
// The draw is compared with the chance of each number or more. That gives a small number sooner
// than an alias table would, and the same luck to variants whose pools differ.
#pragma once

#include "dice/dice_stream.h"

enum { MOST_OF_A_KIND = 15 }; // in one draw; one less than a power of two

typedef struct {
    // By the number of each kind, the chance of more than 0 successes, more than 1, and so on.
    Chance more_than[MOST_OF_A_KIND + 1][MOST_OF_A_KIND + 1][2 * (MOST_OF_A_KIND + 1)];
} MixedPool;

const MixedPool *mixed_pool(Cache *cache, Chance first_succeeds, Chance second_succeeds);

static inline int successes_in_draw(DiceStream *stream, const Chance *more_than, int usual) {
    Chance luck = stream_next(stream) >> 2;
    int successes = 0;
    for (int i = 0; i < usual; i++)
        successes += luck < more_than[i];
    if (UNLIKELY(luck < more_than[usual]))
        while (luck < more_than[successes])
            successes++;
    return successes;
}

// Up to `usual` successes, a small constant, are counted without a branch.
static inline int mixed_pool_roll(DiceStream *stream, const MixedPool *pool, int first, int second,
                                  int usual) {
    int sum = 0;
    while (UNLIKELY((first | second) > MOST_OF_A_KIND)) {
        int of_first = least(first, MOST_OF_A_KIND), of_second = least(second, MOST_OF_A_KIND);
        sum += successes_in_draw(stream, pool->more_than[of_first][of_second], usual);
        first -= of_first;
        second -= of_second;
    }
    return sum + successes_in_draw(stream, pool->more_than[first][second], usual);
}
