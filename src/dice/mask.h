// Like shots rolled side by side, where it matters who hits: one bit for each firer.
#pragma once

#include "dice/table.h"

typedef uint64_t Mask;

enum { MASK_BITS = 64, DICE_PER_DRAW = 6 };

// Shots that hit, and those among them that also do harm.
typedef struct {
    Mask hits, harms;
} Shots;

// The table that roll_shots() needs. `harm` is the chance that a hit does harm.
Table table_of_shots(Cache *cache, Chance hit, Chance harm);

// The lowest `count` bits, for a count below MASK_BITS.
static inline Mask mask_of_first(int count) {
    return ((Mask)1 << count) - 1;
}

// Written out because a portable build would call a library function for the builtin.
static inline int mask_count(Mask mask) {
    mask -= mask >> 1 & UINT64_C(0x5555555555555555);
    mask = (mask & UINT64_C(0x3333333333333333)) + (mask >> 2 & UINT64_C(0x3333333333333333));
    mask = (mask + (mask >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(mask * UINT64_C(0x0101010101010101) >> 56);
}

// Rolls a shot for each bit of `firing`.
static inline Shots roll_shots(Rng *rng, Table table, Mask firing) {
    const Mask one_draw = mask_of_first(DICE_PER_DRAW);
    Mask drawn = table_draw(rng, table);
    Shots shots = {drawn & one_draw, drawn >> DICE_PER_DRAW};
    for (int at = DICE_PER_DRAW; UNLIKELY(at < MASK_BITS && firing >> at); at += DICE_PER_DRAW) {
        drawn = table_draw(rng, table);
        shots.hits |= (drawn & one_draw) << at;
        shots.harms |= drawn >> DICE_PER_DRAW << at;
    }
    return (Shots){shots.hits & firing, shots.harms & firing};
}
