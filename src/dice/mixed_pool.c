#include "dice/mixed_pool.h"

// The chance of each number of successes.
typedef struct {
    Odds odds[2 * MOST_OF_A_KIND + 1];
    int dice;
} Spread;

static Spread with_one_more_die(Spread spread, Chance success) {
    spread.dice++;
    spread.odds[spread.dice] = (Odds){(uint64_t)spread.dice, 0};
    for (int successes = spread.dice; successes > 0; successes--) {
        Chance moved = chance_of_both(spread.odds[successes - 1].chance, success);
        spread.odds[successes - 1].chance -= moved;
        spread.odds[successes].chance += moved;
    }
    return spread;
}

static const MixedPool *build(Arena *memory, Chance first_succeeds, Chance second_succeeds) {
    MixedPool *pool = arena_allocate(memory, 1, sizeof *pool);
    Spread of_first = {.odds = {{0, CERTAIN}}};
    for (int first = 0; first <= MOST_OF_A_KIND; first++) {
        if (first > 0)
            of_first = with_one_more_die(of_first, first_succeeds);
        Spread of_both = of_first;
        for (int second = 0; second <= MOST_OF_A_KIND; second++) {
            if (second > 0)
                of_both = with_one_more_die(of_both, second_succeeds);
            pool->rows[first][second] = table_build(memory, of_both.odds, of_both.dice + 1);
        }
    }
    return pool;
}

const MixedPool *mixed_pool(Cache *cache, Chance first_succeeds, Chance second_succeeds) {
    Chance key[] = {first_succeeds, second_succeeds};
    const void **pool = cache_entry(cache, "mixed pool", key, sizeof key);
    if (!*pool)
        *pool = build(&cache->memory, first_succeeds, second_succeeds);
    return *pool;
}
