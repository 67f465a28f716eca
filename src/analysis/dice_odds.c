#include "analysis/dice_odds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEFT_UNFOLLOWED 1e-12

bool dice_within_limits(const Notation *notation, Text *reason) {
    DiceEffort effort = distribution_effort(notation->root);
    if (effort.span <= WIDEST_DICE && effort.steps <= MOST_DICE_STEPS)
        return true;
    text_addf(reason, "\"%s\" is too large to work out exactly: ", notation->text);
    if (effort.span > WIDEST_DICE)
        text_addf(reason, "it spans %s totals, and the limit is %s.",
                  with_commas((uint64_t)effort.span).text, with_commas(WIDEST_DICE).text);
    else
        text_addf(reason,
                  "it could take %s billion steps of arithmetic, and the limit is %.0f billion, "
                  "which is enough for 10000d6 or 1000d100.",
                  with_commas((uint64_t)ceil(effort.steps / 1e9)).text, MOST_DICE_STEPS / 1e9);
    return false;
}

// The ways in which exploding dice can carry a total on for ever.
typedef struct {
    bool down, up;
} Endless;

static Endless either(Endless a, Endless b) {
    return (Endless){a.down || b.down, a.up || b.up};
}

static Endless times(Endless a, Bounds by) {
    return (Endless){(a.down && by.highest > 0) || (a.up && by.lowest < 0),
                     (a.up && by.highest > 0) || (a.down && by.lowest < 0)};
}

static Endless endless(const Term *term) {
    if (term->kind == TERM_NUMBER || term->kind == TERM_TEST)
        return (Endless){0};
    Endless left = endless(term->left);
    if (term->kind == TERM_DICE)
        return either(times((Endless){.up = left.up && !term_drops_dice(term)}, term->bounds),
                      (Endless){.up = term->die.most_rolls > 1 && !term->tested});
    Endless right = endless(term->right);
    if (term->kind == TERM_ADD || term->kind == TERM_SUBTRACT)
        return either(left, term->kind == TERM_ADD ? right : (Endless){right.up, right.down});
    left = times(left, term->right->bounds);
    return term->kind == TERM_DIVIDE ? left : either(left, times(right, term->left->bounds));
}

static void find_mean_and_sd(DiceSide *side) {
    const Total *likeliest = side->totals;
    FOR_EACH (total, side->totals, side->count)
        likeliest = total->chance > likeliest->chance ? total : likeliest;
    // Measured from there, so that neither a large bonus nor a near certainty costs any digits.
    double shift = 0, variance = 0;
    FOR_EACH (total, side->totals, side->count)
        shift += total->chance * (double)(total->value - likeliest->value);
    FOR_EACH (total, side->totals, side->count) {
        double distance = (double)(total->value - likeliest->value) - shift;
        variance += total->chance * distance * distance;
    }
    side->mean = (double)likeliest->value + shift;
    if (fabs(side->mean) < 1e-12 * fabs(shift)) // all that rounding left of 0
        side->mean = 0;
    side->sd = sqrt(variance);
}

static DiceSide side_of(const Notation *notation) {
    SCOPED_DISTRIBUTION all = distribution_of(notation->root);
    DiceSide side = {.notation = *notation, .totals = allocate((size_t)all.count, sizeof(Total))};
    for (int i = 0; i < all.count; i++)
        if (all.chances[i] >= SMALLEST_CHANCE)
            side.totals[side.count++] = (Total){all.lowest + i, all.chances[i], 0};
    double reached = 0;
    for (int i = side.count - 1; i >= 0; i--)
        side.totals[i].at_least = reached += side.totals[i].chance;
    FOR_EACH (total, side.totals, side.count) { // so that rounding leaves the whole at just 1
        total->chance /= reached;
        total->at_least /= reached;
    }
    find_mean_and_sd(&side);
    return side;
}

static void cut_endless_tails(DiceSide *side) {
    Endless ends = endless(side->notation.root);
    double most = ends.down && ends.up ? LEFT_UNFOLLOWED / 2 : LEFT_UNFOLLOWED, below = 0;
    int first = 0, end = side->count;
    while (ends.up && side->totals[end - 1].at_least < most)
        end--;
    while (ends.down && (below += side->totals[first].chance) < most)
        first++;
    side->endless_below = first > 0;
    side->endless_above = end < side->count;
    side->count = end - first;
    memmove(side->totals, side->totals + first, (size_t)side->count * sizeof(Total));
}

// The chance that a's total is above b's, and in `equal` that they are the same.
static double chance_to_beat(const DiceSide *a, const DiceSide *b, double *equal) {
    double higher = 0;
    int i = 0;
    *equal = 0;
    FOR_EACH (total, b->totals, b->count) {
        for (; i < a->count && a->totals[i].value <= total->value; i++)
            if (a->totals[i].value == total->value)
                *equal += a->totals[i].chance * total->chance;
        if (i < a->count)
            higher += a->totals[i].at_least * total->chance;
    }
    return fmin(higher, 1);
}

DiceOdds dice_odds_of(const Notation *notations, int count) {
    DiceOdds odds = {.count = count};
    for (int i = 0; i < count; i++)
        odds.sides[i] = side_of(&notations[i]);
    if (count == 2) {
        odds.win_a = chance_to_beat(&odds.sides[0], &odds.sides[1], &odds.draw);
        odds.win_b = chance_to_beat(&odds.sides[1], &odds.sides[0], &odds.draw);
    }
    for (int i = 0; i < count; i++)
        cut_endless_tails(&odds.sides[i]);
    return odds;
}

void dice_odds_free(DiceOdds *odds) {
    for (int i = 0; i < odds->count; i++)
        free(odds->sides[i].totals);
}
