// The figures in a melee, each with all that bears on its bonus packed into one number.
#pragma once

#include "games/macduff-junior/field/unit.h"

enum {
    EXPOSED = 1, // its opponent has a pinned enemy
    IN_THE_OPEN = 2,
    RIDER = 4,
    ADVANTAGE = 8, // for each of its own: a character, its unit's bonus
    TRAITS = 3 * ADVANTAGE,
};

typedef struct {
    Unit *unit;
    int figure, traits;
} Fighter;

enum { FIGHTERS_AT_ONCE = 8 };

static inline int traits_of(const Unit *unit, bool exposed) {
    return exposed * EXPOSED + is_open(unit->square) * IN_THE_OPEN +
           (unit->row->type == CAVALRY) * RIDER + unit->row->bonus * ADVANTAGE;
}

static inline bool has_trait(int traits, int trait) {
    return traits & trait;
}

// Writes a fighter for each figure, and returns their number. Up to FIGHTERS_AT_ONCE more are
// written past the end, since no processor can predict a unit's size.
static inline int list_fighters(Fighter *line, Unit *unit, Mask figures, int traits) {
    for (Mask rest = figures; rest; line += FIGHTERS_AT_ONCE)
        for (int i = 0; i < FIGHTERS_AT_ONCE; i++, rest = all_but_first(rest))
            line[i] = (Fighter){unit, first_of(rest | BIT(MOST_FIGURES)), traits};
    return mask_count(figures);
}

// As: if (margin != 0) losers[count++] = margin > 0 ? other : one; return count;
static inline int add_loser(const Fighter **losers, int count, const Fighter *one,
                            const Fighter *other, int margin) {
    const Fighter *pair[] = {one, other};
    losers[count] = pair[margin > 0];
    return count + (margin != 0);
}
