// "Heavy sniping": the snipers shoot, those who keep missing go home, and the Jocks answer.
#pragma once

#include "games/heliograph/fire.h"
#include "games/heliograph/misses.h"
#include "games/heliograph/tactics.h"

static inline void take_snipers_hits(Game *game, Mask firing, Shots shots) {
    TELL(game, heliograph_tell_snipers_fire, mask_count(firing), mask_count(shots.hits),
         mask_count(without(shots.hits, shots.harms)));
    Mask harms = shots.harms;
    if (harms)
        do
            shoot_a_jock(game, true);
        while (UNLIKELY(harms = all_but_first(harms)) && game->standing > 0);
}

// Returns the snipers who stay. A sniper's number says nothing of his luck so far, so to kill the
// lowest is to kill one at random.
static inline Mask fire_at_snipers(Game *game, Mask snipers, int at_first) {
    enum { USUAL_HITS = 1 };
    // Asking first about the whole party usually saves counting those who are left.
    bool rapid = UNLIKELY(orders_rapid_fire_at_snipers(game->params, at_first)) &&
                 orders_rapid_fire_at_snipers(game->params, mask_count(snipers));
    const VolleyTables *target = &game->tables->at_snipers;
    int hits = UNLIKELY(rapid) ? volley(game, target, true, USUAL_HITS)
                               : volley(game, target, false, USUAL_HITS);
    int killed = mask_remove(&snipers, hits);
    game->pathans_killed += killed;
    TELL(game, heliograph_tell_volley_kills, killed, 0, mask_count(snipers));
    if (UNLIKELY(game->params->sniper_killed == ALL_LEAVE) && killed > 0) {
        TELL(game, heliograph_tell_snipers_deterred, mask_count(snipers));
        return 0;
    }
    return snipers;
}

static inline void trade_shots(Game *game, int count, bool each_counts, int limit) {
    Mask snipers = mask_of_first(count), hit_within[MOST_SNIPER_MISSES];
    for (int misses = 0; misses < limit; misses++)
        hit_within[misses] = snipers;
    int misses_together = 0;

    // Each round is rolled during the one before, so that it is known sooner who does harm.
    Shots next = roll_shots(&game->dice, game->tables->sniper_shots, snipers);
    while (snipers && begin_round(game)) {
        Shots shots = shots_of(next, snipers);
        next = roll_shots(&game->dice, game->tables->sniper_shots, snipers);
        Mask firing = snipers, staying;
        if (each_counts) {
            staying = count_misses_each(hit_within, limit, snipers, shots.hits);
        } else {
            firing = count_misses_together(&misses_together, limit, snipers, shots.hits);
            staying = misses_together < limit ? snipers : 0;
        }
        take_snipers_hits(game, firing, shots_of(shots, firing));
        if (UNLIKELY(game->standing == 0))
            return;
        TELL(game, heliograph_tell_snipers_give_up, mask_count(without(snipers, staying)),
             mask_count(staying));
        snipers = staying;
        if (LIKELY(snipers && orders_return_fire(game->params)))
            snipers = fire_at_snipers(game, snipers, count);
    }
}

static inline void heavy_sniping(Game *game, int count) {
    enum { USUAL_MISSES = 3 }; // which, as a constant, are counted in registers
    TELL(game, heliograph_tell_sniping, count);
    bool each_counts = game->params->misses_counted == MISSES_EACH;
    if (UNLIKELY(!each_counts || game->params->sniper_misses != USUAL_MISSES))
        trade_shots(game, count, each_counts, game->params->sniper_misses);
    else
        trade_shots(game, count, true, USUAL_MISSES);
}
