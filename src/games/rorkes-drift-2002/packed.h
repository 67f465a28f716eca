// Beneath the rules: eight dice packed into a word, and rolled and read together.
#pragma once

#include "base/mask.h"
#include "dice/dice.h"

enum { PACKED_DICE = 8, DIE_BITS = 8, TOP_BIT = 0x80 };
enum { HALF_ROLLS = DIE_FACES * DIE_FACES * DIE_FACES * DIE_FACES };

typedef uint64_t PackedDice; // eight d6, or the scores that they need, a byte each

#define EACH_DIE UINT64_C(0x0101010101010101)

// `halves` lists every way in which four dice can fall.
static inline PackedDice roll_packed(Rng *rng, const uint32_t *halves) {
    uint64_t word = rng_next(rng);
    PackedDice first = halves[take_below(&word, HALF_ROLLS)];
    return first | (PackedDice)halves[take_below(&word, HALF_ROLLS)] << DIE_BITS * PACKED_DICE / 2;
}

static inline void unpack_dice(PackedDice dice, uint8_t *each) {
    for (int i = 0; i < PACKED_DICE; i++)
        each[i] = (uint8_t)(dice >> DIE_BITS * i);
}

// A score for every die, held as what raises a die that reaches it to its top bit. It may be
// certain, or out of reach.
static inline PackedDice packed_scores(int score) {
    return (PackedDice)(TOP_BIT - clamp(score, 1, DIE_FACES + 1)) * EACH_DIE;
}

// All the bits of the first `count` dice, for any count.
static inline PackedDice first_dice(int count) {
    static const PackedDice first[PACKED_DICE + 1] = {
        0,
        0xff,
        0xffff,
        0xffffff,
        0xffffffff,
        0xffffffffff,
        0xffffffffffff,
        0xffffffffffffff,
        0xffffffffffffffff,
    };
    return first[clamp(count, 0, PACKED_DICE)];
}

// Of `count` dice, the first `a` take their scores from scores[0], those up to `b` from scores[1],
// and the rest from scores[2].
static inline PackedDice scores_in_turn(const PackedDice *scores, int a, int b, int count) {
    PackedDice to_a = first_dice(a), to_b = first_dice(b), all = first_dice(count);
    return (scores[0] & to_a) | (scores[1] & (to_b ^ to_a)) | (scores[2] & (all ^ to_b));
}

// The top bit of each die that reaches its score. A die that was given no score fails.
static inline Mask successes(PackedDice dice, PackedDice scores) {
    return (dice + scores) & TOP_BIT * EACH_DIE;
}

// Those of the first `count` dice that show `score` or more, to be read by die_number().
static inline Mask dice_reaching(PackedDice dice, int count, int score) {
    return successes(dice, packed_scores(score) & first_dice(count));
}

static inline int die_number(int success) {
    return success / DIE_BITS;
}

// mask_count(successes(dice, scores))
static inline int count_successes(PackedDice dice, PackedDice scores) {
    return (int)(successes(dice, scores) / TOP_BIT * EACH_DIE >> DIE_BITS * (PACKED_DICE - 1));
}
