// The state of one game.
#pragma once

#include "games/heliograph/prepare.h"
#include "games/heliograph/story.h"

typedef struct {
    const Tables *tables;
    const HeliographParams *params;
    Story *story;   // NULL in a batch
    Course *course; // NULL unless the gauges are wanted
    Rng rng;
    Jock *jocks; // those standing, in any order, and then the fallen
    FiringLine line;
    int standing, ammo;
    int turns, messages, rushes, pathans_killed;
    int rounds_left; // below 0 once the work budget is spent
} Game;

static inline bool game_is_over(const Game *game) {
    return game->standing == 0 || game->rounds_left < 0;
}

static inline bool begin_round(Game *game) {
    bool within_budget = --game->rounds_left >= 0;
    TELL(game, heliograph_tell_round, within_budget);
    return within_budget;
}

static inline int handicap(const Game *game, Jock jock) {
    return wounds_of(jock) * game->params->wound_penalty;
}

// What he adds to the firing line: nothing, if he is out or cannot hit.
static inline FiringLine share_of_line(const Game *game, Jock jock) {
    int penalty = handicap(game, jock) + value_if(is_out(jock), HOPELESS);
    return game->tables->one_jock_with[least(penalty, HOPELESS)];
}

// Puts `jock` in place `to`, and the man who was there in place `from`.
static inline void change_places(Game *game, Jock jock, int from, int to) {
    game->jocks[from] = game->jocks[to];
    game->jocks[to] = jock;
}
