// The Pathans of a rush. Whether a man has a shield is not rolled until he is struck: without one
// he dies, so the living are either known to have one, or as likely to as they ever were.
#pragma once

#include "games/heliograph/game.h"

typedef struct {
    int count;
    int known_shields;
} Band;

static inline bool keeps_nerve(Game *game, Band band, Handful dice) {
    return roll_handful(&game->rng, dice) < band.count + (game->rules->nerve == NERVE_AT_MOST);
}

// Takes one Pathan at random out of the band, if `struck`. Returns whether his shield saves him.
static inline bool strike_one(Game *game, Band *band, bool struck) {
    bool known = rng_below(&game->rng, band->count) < band->known_shields;
    band->count -= struck;
    band->known_shields -= struck & known;
    return struck & happens(&game->rng, game->tables->saved[known]);
}

static inline void rejoin(Band *band, int saved) {
    band->count += saved;
    band->known_shields += saved;
}
