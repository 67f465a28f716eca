// How snipers count their misses, under each ruling. Every sniper is one bit of a Mask.
#pragma once

#include "base/mask.h"

// Returns those who have not missed `limit` times running. hit_within[n] has those with n misses
// running, or fewer.
static inline Mask count_misses_each(Mask *hit_within, int limit, Mask snipers, Mask hits) {
    Mask patient = hits;
    for (int misses = 0; misses < limit - 1; misses++) {
        Mask before = hit_within[misses];
        hit_within[misses] = patient;
        patient = before | hits;
    }
    return snipers & patient;
}

// Returns those who get to fire, one after another, before the party's `misses` reach the `limit`.
static inline Mask count_misses_together(int *misses, int limit, Mask snipers, Mask hits) {
    Mask waiting = snipers;
    for (; waiting && *misses < limit; waiting = all_but_first(waiting))
        *misses = any_among(hits, only_first(waiting)) ? 0 : *misses + 1;
    return without(snipers, waiting);
}
