// Members of a Mask, chosen at random.
#pragma once

#include "base/mask.h"
#include "dice/rng.h"

// The set must have a member.
static inline int random_member(Rng *rng, Mask set) {
    for (int skipped = rng_below(rng, mask_count(set)); skipped > 0; skipped--)
        set = all_but_first(set);
    return first_of(set);
}

// Any `count` of the lowest `among` bits, each choice as likely as the next.
static inline Mask mask_at_random(Rng *rng, int count, int among) {
    Mask mask = 0;
    for (int bit = 0; bit < among; bit++) {
        bool chosen = rng_below(rng, among - bit) < count;
        mask |= (Mask)chosen << bit;
        count -= chosen;
    }
    return mask;
}
