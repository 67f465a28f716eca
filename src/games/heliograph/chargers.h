// The Pathans of a rush. Whether a man has a shield is not rolled until he is struck: without one
// he dies, so the living are either known to have one, or as likely to as they ever were.
#pragma once

#include "games/heliograph/fire.h"

typedef struct {
    int count;
    int known_shields;
} Chargers;

static inline bool keeps_nerve(Game *game, Chargers chargers, const Chance *by_number) {
    return stream_happens(&game->dice, by_number[chargers.count]);
}

// If `struck`, takes out one Pathan at random, and returns whether his shield saves him. The dice
// are rolled either way, which saves a branch.
static inline bool strike_one(Game *game, Chargers *chargers, bool struck) {
    bool known = stream_below(&game->dice, chargers->count) < chargers->known_shields;
    chargers->count -= struck;
    chargers->known_shields -= struck & known;
    return struck & stream_happens(&game->dice, game->tables->saved[known]);
}

static inline void rejoin(Chargers *chargers, int saved) {
    chargers->count += saved;
    chargers->known_shields += saved;
}
