// A rush up the hill, dash by dash.
#pragma once

#include "games/heliograph/melee.h"
#include "games/heliograph/tactics.h"

static inline void parting_shots(Game *game, Band band) {
    int shots = pool_roll(&game->rng, game->tables->parting_shots, band.count);
    int harms = shots & (ONE_SCRATCH - 1), scratches = shots / ONE_SCRATCH;
    TELL(game, heliograph_tell_parting_shots, band.count, harms + scratches, scratches);
    do // no branch for the usual none or one
        shoot_a_jock(game, harms > 0);
    while (UNLIKELY(--harms > 0) && game->standing > 0);
}

static inline void fire_at_rush(Game *game, Band *band) {
    int before = band->count, saves = 0;
    int hits = volley(game, &game->tables->at_rush, orders_rapid_fire_at_rush(game->rules, before));
    if (game->rules->shields_stop == SHIELDS_STOP_MELEE) {
        band->count -= least(hits, before);
    } else {
        for (; hits > 0 && band->count > 0; hits--) {
            bool saved = strike_one(game, band, true);
            rejoin(band, saved);
            saves += saved;
        }
    }
    game->pathans_killed += before - band->count;
    TELL(game, heliograph_tell_volley_kills, before - band->count, saves, band->count);
}

static inline void rush(Game *game) {
    Band band = {.count = roll_handful(&game->rng, game->tables->chargers)};
    int dashes = roll_handful(&game->rng, game->tables->dashes);
    game->rushes++;
    TELL(game, heliograph_tell_rush, band.count, dashes);
    for (int dash = 1; dash <= dashes && band.count > 0; dash++) {
        if (!keeps_nerve(game, band, game->tables->dash_dice)) {
            parting_shots(game, band);
            return;
        }
        TELL(game, heliograph_tell_dash, dash, band.count);
        fire_at_rush(game, &band);
    }
    if (band.count > 0)
        melee(game, band);
}
