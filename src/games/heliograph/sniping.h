// Heavy sniping. Each sniper is one bit of a Mask.
#pragma once

#include "games/heliograph/game.h"
#include "games/heliograph/tactics.h"

// Under "each", returns those who stay. hit_within[n] has those with n misses running, or fewer.
static inline Mask count_misses_each(const Game *game, Mask *hit_within, Mask hits) {
    Mask patient = hits;
    for (int misses = 0; misses < game->rules->sniper_misses - 1; misses++) {
        Mask before = hit_within[misses];
        hit_within[misses] = patient;
        patient = before | hits;
    }
    return patient;
}

// Under "together", returns those who get to fire before the run of misses is long enough.
static inline Mask count_misses_together(const Game *game, int *misses, Mask snipers, Mask hits) {
    Mask waiting = snipers;
    for (; waiting && *misses < game->rules->sniper_misses; waiting &= waiting - 1)
        *misses = hits & waiting & -waiting ? 0 : *misses + 1;
    return snipers & ~waiting;
}

// Scratches are already sifted out, since they change nothing.
static inline void take_snipers_hits(Game *game, Mask firing, Shots shots) {
    Mask harmful = shots.harms & firing;
    TELL(game, heliograph_tell_snipers_fire, mask_count(firing), mask_count(shots.hits & firing),
         mask_count(shots.hits & firing & ~harmful));
    for (; harmful && game->standing > 0; harmful &= harmful - 1)
        shoot_a_jock(game, true);
}

// Returns the snipers who stay. A sniper's bit says nothing of his luck so far, so to kill the
// lowest is to kill one at random.
static inline Mask fire_at_snipers(Game *game, Mask snipers, int at_first) {
    // Asking first about the whole party usually saves counting those who are left.
    bool rapid = orders_rapid_fire_at_snipers(game->rules, at_first) &&
                 orders_rapid_fire_at_snipers(game->rules, mask_count(snipers));
    const Fire *fire = &game->tables->at_snipers;
    int hits = UNLIKELY(rapid) ? volley(game, fire, true) : volley(game, fire, false);

    int killed = hits > 0; // no branch for the usual none or one
    snipers &= snipers - (Mask)killed;
    for (; UNLIKELY(killed < hits) && snipers; killed++)
        snipers &= snipers - 1;
    game->pathans_killed += killed;
    TELL(game, heliograph_tell_volley_kills, killed, 0, mask_count(snipers));
    if (game->rules->sniper_killed == ALL_LEAVE && killed > 0) {
        TELL(game, heliograph_tell_snipers_deterred, mask_count(snipers));
        return 0;
    }
    return snipers;
}

static inline void heavy_sniping(Game *game, int count) {
    TELL(game, heliograph_tell_sniping, count);
    Mask snipers = mask_of_first(count), hit_within[MOST_SNIPER_MISSES];
    for (int misses = 0; misses < MOST_SNIPER_MISSES; misses++)
        hit_within[misses] = snipers;
    int misses_together = 0;

    while (snipers && begin_round(game)) {
        Shots shots = roll_shots(&game->rng, game->tables->sniper_shots, snipers);
        Mask firing = snipers, staying;
        if (game->rules->misses_counted == MISSES_EACH) {
            staying = snipers & count_misses_each(game, hit_within, shots.hits);
        } else {
            firing = count_misses_together(game, &misses_together, snipers, shots.hits);
            staying = misses_together < game->rules->sniper_misses ? snipers : 0;
        }
        take_snipers_hits(game, firing, shots);
        if (game->standing == 0)
            return;
        TELL(game, heliograph_tell_snipers_give_up, mask_count(snipers & ~staying),
             mask_count(staying));
        snipers = staying && orders_return_fire(game->rules) ? fire_at_snipers(game, staying, count)
                                                             : staying;
    }
}
