#include "dice/shots.h"

// Each shot in turn splits every outcome so far three ways: a miss, a harmless hit and a harm.
static Table build_shots(Arena *memory, Chance hit, Chance harm) {
    Odds odds[3 * 3 * 3 * 3 * 3 * 3] = {{0, CERTAIN}};
    _Static_assert(DICE_PER_DRAW == 6, "odds needs a factor of three for each die");
    int count = 1;
    for (int die = 0; die < DICE_PER_DRAW; die++) {
        Mask hit_bit = (Mask)1 << die, harm_bit = hit_bit << DICE_PER_DRAW;
        for (int i = 0, before = count; i < before; i++) {
            Chance hits = chance_of_both(odds[i].chance, hit), harms = chance_of_both(hits, harm);
            odds[count++] = (Odds){odds[i].value | hit_bit, hits - harms};
            odds[count++] = (Odds){odds[i].value | hit_bit | harm_bit, harms};
            odds[i].chance -= hits;
        }
    }
    return table_build(memory, odds, count);
}

Table table_of_shots(Cache *cache, Chance hit, Chance harm) {
    Chance key[] = {hit, harm};
    const void **place = cache_entry(cache, "shots", key, sizeof key);
    if (!*place) {
        Table *table = arena_allocate(&cache->memory, 1, sizeof *table);
        *table = build_shots(&cache->memory, hit, harm);
        *place = table;
    }
    return *(const Table *)*place;
}
