// The Pathans of a rush. Whether a man has a shield is not rolled until he is struck: without one
// he dies, so the living are either known to have one, or as likely to as they ever were.
#pragma once

#include "games/heliograph/fire.h"

typedef struct {
    int count;
    int known_shields;
} Chargers;

// They must roll less than their number or, by another ruling, no more than it.
static inline bool keeps_nerve(Game *game, Chargers chargers, PreparedDice dice) {
    return roll_prepared(&game->rng, dice) <
           chargers.count + (game->params->nerve == NERVE_AT_MOST);
}

// If `struck`, takes out one Pathan at random, and returns whether his shield saves him. The dice
// are rolled either way, which saves a branch.
static inline bool strike_one(Game *game, Chargers *chargers, bool struck) {
    bool known = rng_below(&game->rng, chargers->count) < chargers->known_shields;
    chargers->count -= struck;
    chargers->known_shields -= struck & known;
    return struck & happens(&game->rng, game->tables->saved[known]);
}

static inline void rejoin(Chargers *chargers, int saved) {
    chargers->count += saved;
    chargers->known_shields += saved;
}
