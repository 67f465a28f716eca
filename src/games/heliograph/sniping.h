// "Heavy sniping": the snipers shoot, those who keep missing go home, and the Jocks answer.
#pragma once

#include "games/heliograph/fire.h"
#include "games/heliograph/misses.h"
#include "games/heliograph/tactics.h"

static inline void take_snipers_hits(Game *game, Mask firing, Shots shots) {
    TELL(game, heliograph_tell_snipers_fire, mask_count(firing), mask_count(shots.hits),
         mask_count(without(shots.hits, shots.harms)));
    for (Mask harms = shots.harms; harms && game->standing > 0; harms = all_but_first(harms))
        shoot_a_jock(game, true);
}

// Returns the snipers who stay. A sniper's number says nothing of his luck so far, so to kill the
// lowest is to kill one at random.
static inline Mask fire_at_snipers(Game *game, Mask snipers, int at_first) {
    // Asking first about the whole party usually saves counting those who are left.
    bool rapid = orders_rapid_fire_at_snipers(game->params, at_first) &&
                 orders_rapid_fire_at_snipers(game->params, mask_count(snipers));
    const VolleyTables *target = &game->tables->at_snipers;
    int hits = UNLIKELY(rapid) ? volley(game, target, true) : volley(game, target, false);
    int killed = mask_remove(&snipers, hits);
    game->pathans_killed += killed;
    TELL(game, heliograph_tell_volley_kills, killed, 0, mask_count(snipers));
    if (game->params->sniper_killed == ALL_LEAVE && killed > 0) {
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
    int misses_together = 0, limit = game->params->sniper_misses;

    while (snipers && begin_round(game)) {
        Shots shots = roll_shots(&game->rng, game->tables->sniper_shots, snipers);
        Mask firing = snipers, staying;
        if (game->params->misses_counted == MISSES_EACH) {
            staying = count_misses_each(hit_within, limit, snipers, shots.hits);
        } else {
            firing = count_misses_together(&misses_together, limit, snipers, shots.hits);
            staying = misses_together < limit ? snipers : 0;
        }
        take_snipers_hits(game, firing, shots_of(shots, firing));
        if (game->standing == 0)
            return;
        TELL(game, heliograph_tell_snipers_give_up, mask_count(without(snipers, staying)),
             mask_count(staying));
        snipers = staying;
        if (snipers && orders_return_fire(game->params))
            snipers = fire_at_snipers(game, snipers, count);
    }
}
