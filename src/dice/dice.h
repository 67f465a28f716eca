// Single dice, sums of dice, and prepared chances.
#pragma once

#include "base/branchless.h"
#include "dice/rng.h"

// Like dice, added up: 2d6+1. With no dice it is just its bonus. Any other dice are held as their
// notation, and the numbers are then those of one die with the same lowest and highest total.
typedef struct {
    int count, sides, bonus;
    char notation[116]; // padded with zeros, so that like dice have like bytes
} Dice;

enum { MOST_DICE = 20, MOST_SIDES = 100, DIE_FACES = 6 }; // the last is of an ordinary die

#define D6 ((Dice){1, 6, 0, ""})
#define TWO_D6 ((Dice){2, 6, 0, ""})

static inline bool dice_are_plain(Dice dice) {
    return !dice.notation[0];
}

static inline int dice_lowest(Dice dice) {
    return dice.count + dice.bonus;
}

static inline int dice_highest(Dice dice) {
    return dice.count * dice.sides + dice.bonus;
}

static inline int roll_die(Rng *rng, int sides) {
    return 1 + rng_below(rng, sides);
}

// For plain dice only. A parameter may be any dice, and takes roll_prepared() or roll_any().
static inline int roll(Rng *rng, Dice dice) {
    int total = dice.bonus;
    for (int i = 0; i < dice.count; i++)
        total += roll_die(rng, dice.sides);
    return total;
}

// A probability as a whole number of 2^-62ths, so that every build computes the same one.
typedef uint64_t Chance;

#define CERTAIN (UINT64_C(1) << 62)

static inline Chance chance_of(uint64_t ways, uint64_t out_of) {
    return (Chance)(((Uint128)ways << 62) / out_of);
}

static inline Chance chance_of_both(Chance a, Chance b) {
    return (Chance)((Uint128)a * b >> 62);
}

// Scaling by a power of two is exact, so this too is the same in every build.
static inline Chance chance_from_real(double probability) {
    return (Chance)(probability * (double)CERTAIN);
}

static inline bool happens(Rng *rng, Chance chance) {
    return rng_next(rng) >> 2 < chance;
}

// The chance of each total, from dice_lowest() up, into room for every possible total.
void dice_chances(Dice dice, Chance *chances);

// The chance of rolling `score` or more: exactly 0 or CERTAIN where the score settles it.
Chance chance_to_reach(Dice dice, int score);
