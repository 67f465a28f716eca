// "A rush": up the hill, dash by dash.
#pragma once

#include "games/heliograph/melee.h"
#include "games/heliograph/tactics.h"

// How many of the parting shots that did no harm were hits. Only a story asks, so it has its own
// dice.
static inline int scratches_among(const Game *game, int harmless) {
    DiceStream aside = {word_for(game->dice.state ^ game->key, 0)};
    return mixed_pool_roll(&aside, game->tables->parting_shots, 0, harmless, 0);
}

// Pathans who lose their nerve fire one shot apiece and go.
static inline void parting_shots(Game *game, Chargers chargers) {
    enum { USUAL_HARMS = 2 };
    int harms =
        mixed_pool_roll(&game->dice, game->tables->parting_shots, chargers.count, 0, USUAL_HARMS);
    TELL(game, heliograph_tell_parting_shots, chargers.count, harms,
         scratches_among(game, chargers.count - harms));
    do // the first bullet is rolled even if it is harmless, which saves a branch
        shoot_a_jock(game, harms > 0);
    while (UNLIKELY(--harms > 0) && game->standing > 0);
}

static inline void fire_at_rush(Game *game, Chargers *chargers) {
    enum { USUAL_HITS = 6 };
    int before = chargers->count, saves = 0;
    int hits = volley(game, &game->tables->at_rush, orders_rapid_fire_at_rush(game->params, before),
                      USUAL_HITS);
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

static inline void rush(Game *game, int pathans) {
    Chargers chargers = {.count = pathans};
    int dashes = stream_roll(&game->dice, game->tables->dashes);
    game->rushes++;
    TELL(game, heliograph_tell_rush, chargers.count, dashes);
    for (int dash = 1; dash <= dashes && chargers.count > 0; dash++) {
        if (!keeps_nerve(game, chargers, game->tables->nerve_to_dash)) {
            parting_shots(game, chargers);
            return;
        }
        TELL(game, heliograph_tell_dash, dash, chargers.count);
        fire_at_rush(game, &chargers);
    }
    if (UNLIKELY(chargers.count > 0))
        melee(game, chargers);
}
