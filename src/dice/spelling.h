// The several ways in which people write the same dice.
#pragma once

#include "base/text.h"

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Lower-case ASCII without spaces, never longer than `typed`, and where each byte came from.
void spell_plainly(const char *typed, char *plain, uint16_t *origins);

// Whether players might read so many sides as a die for each digit: d66, d36, d88, d666.
bool could_be_digit_dice(int64_t sides);
ShortText digit_dice_spelt_out(int sides); // "10*d3+d6" for d36
