// Like dice rolled side by side, where it matters which of them succeed: one bit for each die.
#pragma once

#include "dice/table.h"

typedef uint64_t Mask;

enum { MASK_BITS = 64, DICE_PER_DRAW = 8 };

// The table that mask_roll() needs for dice with this chance of success.
Table mask_table(Shelf *shelf, Chance success);

// The lowest `count` bits, for a count below MASK_BITS.
ALWAYS_INLINE Mask mask_of_first(int count) {
    return ((Mask)1 << count) - 1;
}

// Written out because a portable build would call a library function for the builtin.
ALWAYS_INLINE int mask_count(Mask mask) {
    mask -= mask >> 1 & UINT64_C(0x5555555555555555);
    mask = (mask & UINT64_C(0x3333333333333333)) + (mask >> 2 & UINT64_C(0x3333333333333333));
    mask = (mask + (mask >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(mask * UINT64_C(0x0101010101010101) >> 56);
}

// Rolls a die for each bit of `dice`, and keeps the bits of those that succeed.
ALWAYS_INLINE Mask mask_roll(Rng *rng, Table table, Mask dice) {
    Mask successes = table_draw(rng, table);
    for (int at = DICE_PER_DRAW; UNLIKELY(at < MASK_BITS && dice >> at); at += DICE_PER_DRAW)
        successes |= (Mask)table_draw(rng, table) << at;
    return successes & dice;
}
