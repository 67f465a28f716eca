#include "dice/written.h"

#include "dice/distribution.h"

#include <stdlib.h>
#include <string.h>

// A table of the dice may be built for each point of a sweep, so it must not take long.
enum { WIDEST_PARAMETER = 1000000, MOST_PARAMETER_STEPS = 100000000 };

// Whether the term is like dice and a bonus, few enough to be rolled as such.
static bool is_plain(const Term *term, Dice *dice) {
    int64_t bonus = 0;
    if ((term->kind == TERM_ADD || term->kind == TERM_SUBTRACT) &&
        term->right->kind == TERM_NUMBER) {
        bonus = term_apply(term->kind, 0, term->right->bounds.lowest);
        term = term->left;
    }
    const Die *die = &term->die;
    if (term->kind != TERM_DICE || term->left->kind != TERM_NUMBER || term->tested ||
        term_drops_dice(term) || die->faces || die->most_rolls > 1 || die->reroll_up_to > 0 ||
        !in_bounds(term->left->bounds.lowest, (Bounds){1, MOST_DICE}) || die->sides > MOST_SIDES)
        return false;
    *dice = (Dice){(int)term->left->bounds.lowest, die->sides, (int)bonus, ""};
    return true;
}

static bool is_within_limits(const Notation *notation, Text *reason) {
    DiceEffort effort = distribution_effort(notation->root);
    Bounds totals = notation->root->bounds;
    if (strlen(notation->text) > LONGEST_DICE)
        text_addf(reason, "The dice of a parameter may be up to %d characters long.", LONGEST_DICE);
    else if (totals.lowest < -LARGEST_FACE || totals.highest > LARGEST_FACE)
        text_addf(reason, "No parameter's dice may pass %s either way.",
                  with_commas(LARGEST_FACE).text);
    else if (effort.span > WIDEST_PARAMETER || effort.steps > MOST_PARAMETER_STEPS)
        text_add(reason, "These dice are too many, or too large, for a parameter: the limit is "
                         "about that of 1000d6 or 100d100.");
    else
        return true;
    return false;
}

bool dice_read(const char *text, Dice *dice, Text *reason) {
    SCOPED(arena_free) Arena memory = {0};
    Notation notation;
    if (!notation_read(&memory, text, strlen(text), &notation, reason) ||
        !is_within_limits(&notation, reason))
        return false;
    if (is_plain(notation.root, dice))
        return true;
    int lowest = (int)notation.root->bounds.lowest, highest = (int)notation.root->bounds.highest;
    if (lowest == highest && !strpbrk(notation.text, "<>=")) { // 3d6>=7 is still shown as typed
        *dice = (Dice){0, 1, lowest, ""};
        return true;
    }
    *dice = (Dice){1, highest - lowest + 1, lowest - 1, ""};
    memcpy(dice->notation, notation.text, strlen(notation.text));
    return true;
}

void text_add_dice(Text *text, Dice dice) {
    if (!dice_are_plain(dice)) {
        text_add(text, dice.notation);
        return;
    }
    if (dice.count > 0)
        text_addf(text, "%dd%d", dice.count, dice.sides);
    if (dice.count == 0 || dice.bonus != 0)
        text_addf(text, dice.count > 0 ? "%+d" : "%d", dice.bonus);
}

// Cuts off the "+2" of "3d6kh2+2", though not the "-2" of "d6*-2", and returns it.
static long long cut_bonus(char *notation) {
    char *sign = notation + strlen(notation) - 1;
    while (sign > notation && strchr("0123456789", *sign))
        sign--;
    if (sign == notation || !strchr("+-", *sign) || !strchr("0123456789)}!%vhl", sign[-1]))
        return 0;
    long long bonus = strtoll(sign, NULL, 10);
    *sign = '\0';
    return bonus;
}

Dice dice_plus(Dice dice, int more) {
    Dice sum = {dice.count, dice.sides, dice.bonus + more, ""};
    if (dice_are_plain(dice))
        return sum;
    long long bonus = cut_bonus(dice.notation) + more;
    ShortText text = shortf(bonus ? "%s%+lld" : "%s", dice.notation, bonus);
    SCOPED(arena_free) Arena memory = {0};
    SCOPED_TEXT reason = {0};
    Notation notation;
    if (!notation_read(&memory, text.text, strlen(text.text), &notation, &reason))
        text = shortf("(%s)%+lld", dice.notation, bonus); // a comparison needs brackets
    if (!dice_read(text.text, &sum, &reason))
        memcpy(sum.notation, text.text, strnlen(text.text, sizeof sum.notation - 1));
    return sum;
}
