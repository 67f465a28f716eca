#include "dice/distribution.h"

#include <stdlib.h>
#include <string.h>

void distribution_free(Distribution *distribution) {
    free(distribution->chances);
    *distribution = (Distribution){0};
}

static Distribution blank(Bounds bounds) {
    int count = (int)(bounds.highest - bounds.lowest + 1);
    return (Distribution){bounds.lowest, count, allocate((size_t)count, sizeof(double))};
}

static Distribution certainly(int64_t total) {
    Distribution result = blank((Bounds){total, total});
    result.chances[0] = 1;
    return result;
}

static double *chance_at(Distribution of, int64_t total) {
    return &of.chances[total - of.lowest];
}

static int64_t highest_of(Distribution of) {
    return of.lowest + of.count - 1;
}

// Drops what cannot happen from both ends. That may leave nothing of a part of a distribution.
static Distribution trimmed(Distribution of) {
    int first = 0;
    while (of.count > 0 && of.chances[of.count - 1] < SMALLEST_CHANCE)
        of.count--;
    while (first < of.count && of.chances[first] < SMALLEST_CHANCE)
        first++;
    if (first > 0)
        memmove(of.chances, of.chances + first, (size_t)(of.count - first) * sizeof(double));
    return (Distribution){of.lowest + first, of.count - first, of.chances};
}

// Adds the chances of `part`, times `weight`, to totals that are `shift` higher.
static void mix_in(Distribution whole, Distribution part, int64_t shift, double weight) {
    if (weight < SMALLEST_CHANCE)
        return;
    // Processors are very slow to work out a product too small for a double.
    double negligible = 1e-307 / weight;
    int first = 0, end = part.count;
    while (first < end && part.chances[first] < negligible)
        first++;
    while (first < end && part.chances[end - 1] < negligible)
        end--;
    if (first == end)
        return;
    double *restrict to = chance_at(whole, part.lowest + first + shift);
    const double *restrict from = part.chances + first;
    for (int i = 0; i < end - first; i++)
        to[i] += weight * from[i];
}

static Distribution sum_of(Distribution a, Distribution b) {
    if (a.count < b.count)
        return sum_of(b, a);
    Distribution sum = blank((Bounds){a.lowest + b.lowest, highest_of(a) + highest_of(b)});
    for (int i = 0; i < b.count; i++)
        mix_in(sum, a, b.lowest + i, b.chances[i]);
    return trimmed(sum);
}

static void negate(Distribution *of) {
    of->lowest = -highest_of(*of);
    for (int i = 0, j = of->count - 1; i < j; i++, j--) {
        double chance = of->chances[i];
        of->chances[i] = of->chances[j];
        of->chances[j] = chance;
    }
}

static Distribution of_arithmetic(const Term *term) {
    SCOPED_DISTRIBUTION a = distribution_of(term->left), b = distribution_of(term->right);
    if (term->kind == TERM_SUBTRACT)
        negate(&b);
    if (term->kind == TERM_ADD || term->kind == TERM_SUBTRACT)
        return sum_of(a, b);
    Distribution result = blank(term->bounds);
    for (int i = 0; i < a.count; i++)
        for (int j = 0; j < b.count && a.chances[i] > 0; j++)
            *chance_at(result, term_apply(term->kind, a.lowest + i, b.lowest + j)) +=
                a.chances[i] * b.chances[j];
    return trimmed(result);
}

static Distribution of_passing(const Term *term, Distribution values) {
    Distribution result = blank((Bounds){0, 1});
    for (int i = 0; i < values.count; i++)
        result.chances[term_worth(term, values.lowest + i)] += values.chances[i];
    return trimmed(result);
}

static Distribution of_die(const Die *die) {
    Distribution result = blank(die->bounds);
    int rerolled = 0, top = die_top_face(die);
    while (rerolled < die->sides && die_face(die, rerolled) <= die->reroll_up_to)
        rerolled++;
    double reached = 1; // the chance that this roll is made
    for (int roll = 0; roll < die->most_rolls; roll++) {
        double share = reached / die->sides;
        reached = 0;
        for (int side = 0; side < die->sides; side++) {
            double chance = share;
            if (roll == 0)
                chance *= (side >= rerolled) + (double)rerolled / die->sides;
            if (die_face(die, side) == top && roll + 1 < die->most_rolls)
                reached += chance;
            else
                *chance_at(result, (int64_t)roll * top + die_face(die, side)) += chance;
        }
    }
    return result;
}

// The chance that 0 to n of n dice succeed, at odds of `yes` to `no`. It works outwards from the
// likeliest number, so that nothing overflows.
static void binomial(int n, double yes, double no, double *chances) {
    int likeliest = least((int)((n + 1) * (yes / (yes + no))), n);
    memset(chances, 0, (size_t)(n + 1) * sizeof *chances);
    double sum = chances[likeliest] = 1;
    for (int i = likeliest; i < n && chances[i] >= SMALLEST_CHANCE; i++)
        sum += chances[i + 1] = chances[i] * (yes / no * (n - i) / (i + 1));
    for (int i = likeliest; i > 0 && chances[i] >= SMALLEST_CHANCE; i--)
        sum += chances[i - 1] = chances[i] * (no / yes * i / (n - i + 1));
    for (int i = 0; i <= n; i++)
        chances[i] /= sum;
}

static Bounds worth_of_one(const Term *dice) {
    return dice->tested ? (Bounds){0, 1} : dice->die.bounds;
}

static Distribution blank_for_dice(const Term *dice, int count) {
    Bounds one = worth_of_one(dice);
    return blank((Bounds){one.lowest * count, one.highest * count});
}

// Deals the dice out to the faces, best face first. kept[j] holds the totals of the ways in which
// just j dice have shown a face so far, and kept[keep] those in which enough have.
static Distribution of_kept(const Term *dice, Distribution die, int count) {
    int keep = least(dice->keep, count);
    SCOPED(free_pointer) Distribution *kept = allocate((size_t)keep + 1, sizeof *kept);
    SCOPED(free_pointer) double *showing = allocate((size_t)count + 1, sizeof *showing);
    SCOPED(free_pointer) double *worse = allocate((size_t)die.count + 1, sizeof *worse);
    for (int j = 0; j <= keep; j++)
        kept[j] = j == 0 ? certainly(0) : blank_for_dice(dice, j);
    for (int rank = 0; rank < die.count; rank++)
        worse[rank + 1] =
            worse[rank] + die.chances[dice->keeps_lowest ? die.count - 1 - rank : rank];

    for (int rank = die.count - 1; rank >= 0; rank--) {
        int face = dice->keeps_lowest ? die.count - 1 - rank : rank;
        int64_t worth = term_worth(dice, die.lowest + face);
        for (int j = keep - 1; j >= 0 && die.chances[face] > 0; j--) {
            binomial(count - j, die.chances[face], worse[rank], showing);
            for (int more = count - j; more > keep - j; more--)
                showing[more - 1] += showing[more];
            for (int more = 1; more <= keep - j; more++)
                mix_in(kept[j + more], kept[j], more * worth, showing[more]);
            for (int i = 0; i < kept[j].count; i++)
                kept[j].chances[i] *= showing[0];
        }
    }
    for (int j = 0; j < keep; j++)
        distribution_free(&kept[j]);
    return trimmed(kept[keep]);
}

static void replace(Distribution *old, Distribution with) {
    distribution_free(old);
    *old = with;
}

static Distribution of_dice(const Term *dice) {
    SCOPED_DISTRIBUTION counts = distribution_of(dice->left), die = of_die(&dice->die);
    SCOPED_DISTRIBUTION handful = certainly(0);
    Distribution result = blank(dice->bounds);
    if (dice->tested && !term_drops_dice(dice))
        replace(&die, of_passing(dice, die));
    for (int i = 0, added = 0; i < counts.count; i++) {
        int count = dice_to_roll(counts.lowest + i);
        if (counts.chances[i] == 0)
            continue;
        if (term_drops_dice(dice))
            replace(&handful, of_kept(dice, die, count));
        else
            for (; added < count; added++)
                replace(&handful, sum_of(handful, die));
        mix_in(result, handful, 0, counts.chances[i]);
    }
    return trimmed(result);
}

Distribution distribution_of(const Term *term) {
    if (term->kind == TERM_NUMBER)
        return certainly(term->bounds.lowest);
    if (term->kind == TERM_DICE)
        return of_dice(term);
    if (term->kind != TERM_TEST)
        return of_arithmetic(term);
    SCOPED_DISTRIBUTION values = distribution_of(term->left);
    return of_passing(term, values);
}

// The effort

// What other things cost, in steps of mix_in().
enum { PER_TOTAL = 6, PER_PRODUCT = 8, PER_DIVISION = 24, PER_CALL = 40, PER_ALLOCATION = 200 };

static double span_of(Bounds bounds) {
    return (double)(bounds.highest - bounds.lowest) + 1;
}

static DiceEffort both(DiceEffort a, DiceEffort b) {
    return (DiceEffort){a.span > b.span ? a.span : b.span, a.steps + b.steps};
}

static DiceEffort effort_of_dice(const Term *dice) {
    double most = dice_to_roll(dice->left->bounds.highest), counts = span_of(dice->left->bounds);
    double faces = span_of(dice->die.bounds), one = span_of(worth_of_one(dice));
    double rolls = (double)dice->die.sides * dice->die.most_rolls;
    double keep = term_drops_dice(dice) ? dice->keep : most, totals = keep * (one - 1) + 1;
    DiceEffort effort = {faces, (faces + rolls) * PER_DIVISION + counts * totals};
    if (!term_drops_dice(dice)) {
        double before = (most - 1) * (one - 1) / 2 + 1; // the totals to which a die is added
        effort.steps += most * (before * (one + PER_TOTAL) + one * PER_TOTAL + PER_ALLOCATION);
        return effort;
    }
    double mixed = (keep - 1) * (one - 1) / 3 + 1;
    double per_face = keep * (most * PER_DIVISION + (keep + 3) / 2 * (2 * mixed + PER_CALL));
    effort.steps += counts * (faces * (per_face + PER_TOTAL) + (keep + 4) * PER_ALLOCATION + most +
                              totals * PER_TOTAL);
    return effort;
}

DiceEffort distribution_effort(const Term *term) {
    DiceEffort effort = {span_of(term->bounds), span_of(term->bounds) * PER_TOTAL + PER_ALLOCATION};
    if (term->kind == TERM_NUMBER)
        return effort;
    effort = both(effort, distribution_effort(term->left));
    if (term->kind == TERM_DICE)
        return both(effort, effort_of_dice(term));
    if (term->kind == TERM_TEST)
        return effort;
    effort.steps += span_of(term->left->bounds) * span_of(term->right->bounds) *
                    (term->kind == TERM_DIVIDE     ? PER_DIVISION
                     : term->kind == TERM_MULTIPLY ? PER_PRODUCT
                                                   : 1);
    return both(effort, distribution_effort(term->right));
}
