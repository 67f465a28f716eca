// Dice kept apart by whose they are and what they are for. Two variants of a scenario then give a
// man the same third wound, say, whatever else has changed, and their difference is known sooner.
#pragma once

#include "dice/table.h"

// A stretch of SplitMix64's sequence. It costs nothing to begin, and a game has scores of them.
typedef struct {
    uint64_t state;
} Luck;

// The stretches of one key lie further apart than any game can draw.
static inline Luck luck_for(uint64_t key, int part) {
    return (Luck){key + (uint64_t)part * UINT64_C(0x9e3779b97f) * SPLITMIX_GAMMA};
}

static inline uint64_t luck_next(Luck *luck) {
    return splitmix_next(&luck->state);
}

// As rng_below().
static inline int luck_below(Luck *luck, int n) {
    uint64_t word = luck_next(luck);
    return take_below(&word, n);
}

// As roll_any().
static inline int luck_roll(Luck *luck, const Dice *dice, const Table *unless_plain) {
    if (UNLIKELY(unless_plain->columns))
        return dice_lowest(*dice) + (int)table_look_up(*unless_plain, luck_next(luck));
    int total = dice_lowest(*dice);
    for (int i = 0; i < dice->count; i++)
        total += luck_below(luck, dice->sides);
    return total;
}
