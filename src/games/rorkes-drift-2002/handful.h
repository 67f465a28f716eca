// Eight d6 from one draw, side by side in a word.
#pragma once

#include "dice/mask.h"

enum { DIE = 6, HANDFUL = 8, DIE_BITS = 8, TOP_BIT = 0x80, HALF_HANDFULS = DIE * DIE * DIE * DIE };

typedef uint64_t Handful; // a number in each byte, the first in the lowest

#define EACH_DIE UINT64_C(0x0101010101010101)

// A number below n, leaving in `word` what is still unspent of a draw. Chances hold to 2^-32 while
// the product of all the n taken from one word is below 2^32.
static inline int take_below(uint64_t *word, int n) {
    Uint128 product = (Uint128)*word * (uint32_t)n;
    *word = (uint64_t)product;
    return (int)(product >> 64);
}

// `halves` lists every way in which four dice can fall.
static inline Handful roll_handful(Rng *rng, const uint32_t *halves) {
    uint64_t word = rng_next(rng);
    Handful first = halves[take_below(&word, HALF_HANDFULS)];
    return first | (Handful)halves[take_below(&word, HALF_HANDFULS)] << DIE_BITS * HANDFUL / 2;
}

static inline void spread_handful(Handful dice, uint8_t *each) {
    for (int i = 0; i < HANDFUL; i++)
        each[i] = (uint8_t)(dice >> DIE_BITS * i);
}

// What lifts a die to its top bit if it shows `score` or more. A score may be sure, or out of
// reach.
static inline Handful lift_for(int score) {
    return (Handful)(TOP_BIT - clamp(score, 1, DIE + 1)) * EACH_DIE;
}

// All the bits of the first `count` dice, for any count.
static inline Handful first_dice(int count) {
    static const Handful first[HANDFUL + 1] = {0,
                                               0xff,
                                               0xffff,
                                               0xffffff,
                                               0xffffffff,
                                               0xffffffffff,
                                               0xffffffffffff,
                                               0xffffffffffffff,
                                               0xffffffffffffffff};
    return first[clamp(count, 0, HANDFUL)];
}

// The top bit of each die that succeeds. A die with no lift always fails.
static inline Mask successes(Handful dice, Handful lift) {
    return (dice + lift) & TOP_BIT * EACH_DIE;
}

static inline int count_successes(Handful dice, Handful lift) {
    return (int)(successes(dice, lift) / TOP_BIT * EACH_DIE >> DIE_BITS * (HANDFUL - 1));
}
