// The state of one game.
#pragma once

#include "games/heliograph/prepare.h"
#include "games/heliograph/story.h"

typedef struct {
    const Tables *tables;
    const HeliographParams *params;
    Story *story;    // NULL in a batch
    Course *course;  // NULL unless the gauges are wanted
    uint64_t key;    // to the dice of each turn's fight
    DiceStream dice; // of the fight in hand
    Jock *jocks;     // those standing, in any order, and then the fallen
    FiringLine line;
    int standing, ammo;
    int wounds, nco_standing; // of those standing
    int turns, messages, rushes, pathans_killed;
    int rounds_left; // below 0 once the work budget is spent
} Game;

static inline bool game_is_over(const Game *game) {
    return UNLIKELY(game->standing == 0 || game->rounds_left < 0);
}

static inline bool begin_round(Game *game) {
    bool within_budget = --game->rounds_left >= 0;
    TELL(game, heliograph_tell_round, within_budget);
    return LIKELY(within_budget);
}

static inline int handicap(const Game *game, Jock jock) {
    return wounds_of(jock) * game->params->wound_penalty;
}

// Puts `jock` in place `to`, and the man who was there in place `from`.
static inline void change_places(Game *game, Jock jock, int from, int to) {
    game->jocks[from] = game->jocks[to];
    game->jocks[to] = jock;
}
