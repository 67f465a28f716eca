#include "dice/pool.h"

#include <stdlib.h>
#include <string.h>

int pool_add_trial(const Odds *sums, int sum_count, const Odds *trial, int count, Odds *merged) {
    int next[MOST_TRIAL_VALUES] = {0}, length = 0;
    for (;;) {
        Odds lowest = {UINT64_MAX, 0};
        for (int i = 0; i < count; i++)
            if (next[i] < sum_count)
                lowest.value = least_u64(lowest.value, sums[next[i]].value + trial[i].value);
        if (lowest.value == UINT64_MAX)
            return length;
        for (int i = 0; i < count; i++)
            if (next[i] < sum_count && sums[next[i]].value + trial[i].value == lowest.value)
                lowest.chance += chance_of_both(sums[next[i]++].chance, trial[i].chance);
        if (lowest.chance > 0)
            merged[length++] = lowest;
    }
}

static const Table *build_rows(Arena *memory, const Odds *trial, int count, int most) {
    Table *rows = arena_allocate(memory, (size_t)most + 1, sizeof *rows);
    Odds *sums = duplicate(&(Odds){0, CERTAIN}, sizeof *sums);
    int sum_count = 1;
    rows[0] = table_build(memory, sums, sum_count);
    for (int n = 1; n <= most; n++) {
        Odds *merged = allocate((size_t)sum_count * (size_t)count, sizeof *merged);
        sum_count = pool_add_trial(sums, sum_count, trial, count, merged);
        free(sums);
        sums = merged;
        rows[n] = table_build(memory, sums, sum_count);
    }
    free(sums);
    return rows;
}

Pool pool_of_trials(Cache *cache, const Odds *trial, int count, int most) {
    Odds key[1 + MOST_TRIAL_VALUES] = {{(uint64_t)most, 0}};
    memcpy(key + 1, trial, (size_t)count * sizeof *trial);
    const void **rows = cache_entry(cache, "pool", key, (size_t)(1 + count) * sizeof *key);
    if (!*rows)
        *rows = build_rows(&cache->memory, trial, count, most);
    return (Pool){*rows, most};
}

Pool pool_of_chance(Cache *cache, Chance success, int usual) {
    int most = 4; // a power of two, so that neighbouring points of a sweep share their rows
    while (most < usual && most < LONGEST_POOL)
        most *= 2;
    return pool_of_trials(cache, (Odds[]){{0, CERTAIN - success}, {1, success}}, 2, most);
}
