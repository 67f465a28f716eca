// The game's throws of the dice, and the chance of a volley.
#pragma once

#include "games/simon-1985/params.h"

// A man's own record card, which the enemy never sees (S5).
typedef struct {
    int points[ATTRIBUTES];
    int rounds;
} Record;

static inline bool percent_roll(Rng *rng, int percentage) {
    return roll_die(rng, PERCENT) <= percentage;
}

static inline bool passes_test(Rng *rng, const SimonParams *rules, int points) {
    return percent_roll(rng, rules->test_factor * points);
}

// Positive if the first man wins, negative if the second does, and 0 for a tie.
static inline int contest(Rng *rng, const SimonParams *rules, int first, int second) {
    int score = first * roll(rng, rules->contest_dice);
    return score - second * roll(rng, rules->contest_dice);
}

// A volley's percentage before its rounds and the target's cover are counted (S15).
static inline int marksmanship(const SimonParams *rules, int side, int strike, int range) {
    return rules->strike_factor[side] * strike - rules->per_inch * range;
}

// S15 to S17.
static inline int hit_chance(const SimonParams *rules, int skill, int rounds, bool covered) {
    int chance = greatest(skill + rules->per_round * rounds, 0);
    if (rules->cover_order == CAP_THEN_HALVE)
        chance = least(chance, PERCENT);
    return least((int)((unsigned)(chance * (covered ? rules->cover_share : PERCENT)) / PERCENT),
                 PERCENT);
}

static inline int location_shares(const SimonParams *rules) {
    const int *shares = rules->wound_location;
    return shares[STRENGTH] + shares[AGILITY] + shares[STRIKE] + shares[DEFEND];
}

// S18 and S19.
static inline Attribute roll_location(Rng *rng, const SimonParams *rules) {
    int left = rng_below(rng, location_shares(rules)), location = 0;
    for (int i = 0; i < ATTRIBUTES - 1; i++) {
        left -= rules->wound_location[i];
        location += left >= 0;
    }
    return (Attribute)location;
}
