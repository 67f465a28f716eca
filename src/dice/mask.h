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

// The number of the lowest member, of a mask that has one.
static inline int mask_lowest(Mask mask) {
    return __builtin_ctzll(mask);
}

// All but the lowest member.
static inline Mask mask_rest(Mask mask) {
    return mask & (mask - 1);
}

// The members of `mask` that are not among `others`.
static inline Mask mask_without(Mask mask, Mask others) {
    return mask & ~others;
}

// Removes the `count` lowest members, or all if there are fewer, and returns how many went. The
// mask must have a member. The usual count, of none or one, takes no branch.
static inline int mask_remove(Mask *mask, int count) {
    int removed = count > 0;
    *mask &= *mask - (Mask)removed;
    for (; UNLIKELY(removed < count) && *mask; removed++)
        *mask = mask_rest(*mask);
    return removed;
}

// How many members. Written out because a portable build would call a library function for the
// builtin.
static inline int mask_count(Mask mask) {
    mask -= mask >> 1 & UINT64_C(0x5555555555555555);
    mask = (mask & UINT64_C(0x3333333333333333)) + (mask >> 2 & UINT64_C(0x3333333333333333));
    mask = (mask + (mask >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(mask * UINT64_C(0x0101010101010101) >> 56);
}

// Any `count` of the lowest `among` bits, each choice as likely as the next.
static inline Mask mask_at_random(Rng *rng, int count, int among) {
    Mask mask = 0;
    for (int bit = 0; bit < among; bit++) {
        bool chosen = rng_below(rng, among - bit) < count;
        mask |= (Mask)chosen << bit;
        count -= chosen;
    }
    return mask;
}

// The shots of `firing` alone.
static inline Shots shots_of(Shots shots, Mask firing) {
    return (Shots){shots.hits & firing, shots.harms & firing};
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
    return shots_of(shots, firing);
}
