#include "dice/dice.h"

#include "dice/distribution.h"

#include <string.h>

static void chances_of_notation(Dice dice, Chance *chances) {
    SCOPED(arena_free) Arena memory = {0};
    SCOPED_TEXT reason = {0};
    Notation notation;
    memset(chances, 0, (size_t)dice.sides * sizeof *chances);
    if (!notation_read(&memory, dice.notation, strlen(dice.notation), &notation, &reason))
        return;
    SCOPED_DISTRIBUTION totals = distribution_of(notation.root);
    for (int i = 0; i < totals.count; i++)
        chances[totals.lowest + i - dice_lowest(dice)] = chance_from_real(totals.chances[i]);
}

// Counts the ways to each total in 2^-120ths, which leaves the rounding far below a Chance's step.
void dice_chances(Dice dice, Chance *chances) {
    enum { SPARE_BITS = 58 };
    if (!dice_are_plain(dice)) {
        chances_of_notation(dice, chances);
        return;
    }
    Uint128 shares[MOST_DICE * MOST_SIDES];
    memset(shares, 0, (size_t)(dice_highest(dice) - dice_lowest(dice) + 1) * sizeof *shares);
    shares[0] = (Uint128)CERTAIN << SPARE_BITS;
    int totals = 1;
    for (int die = 0; die < dice.count; die++) {
        int before = totals;
        totals += dice.sides - 1;
        for (int total = totals - 1; total >= 0; total--) {
            Uint128 sum = 0;
            for (int i = greatest(total - dice.sides + 1, 0); i <= least(total, before - 1); i++)
                sum += shares[i];
            shares[total] = sum / (unsigned)dice.sides;
        }
    }
    for (int total = 0; total < totals; total++)
        chances[total] = (Chance)(shares[total] >> SPARE_BITS);
}

Chance chance_to_reach(Dice dice, int score) {
    if (score <= dice_lowest(dice))
        return CERTAIN;
    if (score > dice_highest(dice))
        return 0;
    Chance chances[MOST_DICE * MOST_SIDES], sum = 0;
    dice_chances(dice, chances);
    for (int total = score; total <= dice_highest(dice); total++)
        sum += chances[total - dice_lowest(dice)];
    return sum;
}
