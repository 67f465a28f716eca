#include "dice/mixed_pool.h"

// With one more die, there are more than n if there were already, or if there were n and it
// succeeds.
static void add_die(Chance *more_than, const Chance *before, int dice_before, Chance success) {
    for (int n = 0; n <= dice_before; n++) {
        Chance exactly = (n > 0 ? before[n - 1] : CERTAIN) - before[n];
        more_than[n] = before[n] + chance_of_both(exactly, success);
    }
}

static const MixedPool *build(Arena *memory, Chance first_succeeds, Chance second_succeeds) {
    MixedPool *pool = arena_allocate(memory, 1, sizeof *pool);
    for (int first = 0; first <= MOST_OF_A_KIND; first++) {
        if (first > 0)
            add_die(pool->more_than[first][0], pool->more_than[first - 1][0], first - 1,
                    first_succeeds);
        for (int second = 1; second <= MOST_OF_A_KIND; second++)
            add_die(pool->more_than[first][second], pool->more_than[first][second - 1],
                    first + second - 1, second_succeeds);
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
