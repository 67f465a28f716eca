// "A rush": up the hill, dash by dash.
#pragma once

#include "games/heliograph/melee.h"
#include "games/heliograph/tactics.h"

// Pathans who lose their nerve fire one shot apiece and go.
static inline void parting_shots(Game *game, Chargers chargers) {
    int scratches, harms = roll_parting_shots(&game->rng, game->tables, chargers.count, &scratches);
    TELL(game, heliograph_tell_parting_shots, chargers.count, harms + scratches, scratches);
    do // the first bullet is rolled even if it is harmless, which saves a branch
        shoot_a_jock(game, harms > 0);
    while (UNLIKELY(--harms > 0) && game->standing > 0);
}

static inline void fire_at_rush(Game *game, Chargers *chargers) {
    int before = chargers->count, saves = 0;
    int hits =
        volley(game, &game->tables->at_rush, orders_rapid_fire_at_rush(game->params, before));
    if (game->params->shields_stop == SHIELDS_STOP_MELEE) {
        chargers->count -= least(hits, before);
    } else {
        for (; hits > 0 && chargers->count > 0; hits--) {
            bool saved = strike_one(game, chargers, true);
            rejoin(chargers, saved);
            saves += saved;
        }
    }
    game->pathans_killed += before - chargers->count;
    TELL(game, heliograph_tell_volley_kills, before - chargers->count, saves, chargers->count);
}

static inline void rush(Game *game) {
    Chargers chargers = {.count = roll_prepared(&game->rng, game->tables->chargers)};
    int dashes = roll_prepared(&game->rng, game->tables->dashes);
    game->rushes++;
    TELL(game, heliograph_tell_rush, chargers.count, dashes);
    for (int dash = 1; dash <= dashes && chargers.count > 0; dash++) {
        if (!keeps_nerve(game, chargers, game->tables->dash_dice)) {
            parting_shots(game, chargers);
            return;
        }
        TELL(game, heliograph_tell_dash, dash, chargers.count);
        fire_at_rush(game, &chargers);
    }
    if (chargers.count > 0)
        melee(game, chargers);
}
