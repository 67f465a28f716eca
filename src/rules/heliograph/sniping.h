// Heavy sniping. Each sniper is one bit of a Mask.
#pragma once

#include "rules/heliograph/game.h"
#include "rules/heliograph/tactics.h"

// Under "each", returns those who stay. hit_within[n] has those with n misses running, or fewer.
ALWAYS_INLINE Mask count_misses_each(const Game *game, Mask *hit_within, Mask hits) {
    Mask patient = hits;
    for (int misses = 0; misses < game->rules->sniper_misses - 1; misses++) {
        Mask before = hit_within[misses];
        hit_within[misses] = patient;
        patient = before | hits;
    }
    return patient;
}

// Under "together", returns those who get to fire before the run of misses is long enough.
ALWAYS_INLINE Mask count_misses_together(const Game *game, int *misses, Mask snipers, Mask hits) {
    Mask waiting = snipers;
    for (; waiting && *misses < game->rules->sniper_misses; waiting &= waiting - 1)
        *misses = hits & waiting & -waiting ? 0 : *misses + 1;
    return snipers & ~waiting;
}

// Scratches are sifted out first, since they change nothing.
ALWAYS_INLINE void take_snipers_hits(Game *game, Mask firing, Mask hits) {
    Mask harmful = mask_roll(&game->rng, game->tables->hit_harms, firing) & hits;
    TELL(game, hill_story_snipers_fire, mask_count(firing), mask_count(hits),
         mask_count(hits & ~harmful));
    for (; harmful && game->standing > 0; harmful &= harmful - 1) {
        int lowest = game->tables->least_harmful;
        shoot_a_jock(game, lowest + rng_below(&game->rng, DIE_FACES + 1 - lowest));
    }
}

// Returns the snipers who stay. A sniper's bit says nothing of his luck so far, so to kill the
// lowest is to kill one at random.
ALWAYS_INLINE Mask fire_at_snipers(Game *game, Mask snipers) {
    int count = mask_count(snipers);
    bool rapid = orders_rapid_fire_at_snipers(game->rules, count);
    int killed = least(volley(game, &game->tables->at_snipers, rapid), count);
    game->pathans_killed += killed;
    TELL(game, hill_story_volley_kills, killed, 0, count - killed);
    if (game->rules->sniper_killed == ALL_LEAVE && killed > 0) {
        TELL(game, hill_story_snipers_deterred, count - killed);
        return 0;
    }
    snipers &= snipers - (killed > 0); // no branch for the usual none or one
    for (; UNLIKELY(killed > 1); killed--)
        snipers &= snipers - 1;
    return snipers;
}

ALWAYS_INLINE void heavy_sniping(Game *game, int count) {
    TELL(game, hill_story_sniping, count);
    Mask snipers = mask_of_first(count), hit_within[MOST_SNIPER_MISSES];
    for (int misses = 0; misses < MOST_SNIPER_MISSES; misses++)
        hit_within[misses] = snipers;
    int misses_together = 0;

    while (snipers && begin_round(game)) {
        Mask hits = mask_roll(&game->rng, game->tables->sniper_hits, snipers);
        Mask firing = snipers, staying;
        if (game->rules->misses_counted == MISSES_EACH) {
            staying = snipers & count_misses_each(game, hit_within, hits);
        } else {
            firing = count_misses_together(game, &misses_together, snipers, hits);
            staying = misses_together < game->rules->sniper_misses ? snipers : 0;
        }
        take_snipers_hits(game, firing, hits & firing);
        if (game->standing == 0)
            return;
        TELL(game, hill_story_snipers_give_up, mask_count(snipers & ~staying), mask_count(staying));
        snipers =
            staying && orders_return_fire(game->rules) ? fire_at_snipers(game, staying) : staying;
    }
}
