// One thread's copy of a rules file, and the game that it is playing.
#pragma once

#include "dice/roller.h"
#include "lua/declare/rules.h"

enum { RECENT_DICE = 16 };

// Short notations that the game in play has rolled, and so has paid for.
typedef struct {
    uint64_t letters;
    Roller *roller;
} RecentDice;

typedef struct Game {
    Sandbox sandbox;
    const RulesFile *file;
    const Settings *settings;
    enum { NOT_LOADED, READY, BROKEN } state;
    size_t allowance; // the memory that it may keep between games
    Cache dice;
    uint64_t runs;                          // of the sandbox, so far
    const void *metric_names[MOST_METRICS]; // as Lua holds them, so that most compare by address

    // These are of the game in play. Outside one, the result is NULL.
    Rng *rng;
    Rng rng_at_last_stage;
    const Narrator *narrator;
    GameResult *result;
    int turns_ended;
    int64_t steps_for_setup; // of its dice
    size_t story_length;
    RecentDice recent_dice[RECENT_DICE];

    Conflicts *conflicts; // while it checks settings
} Game;

static inline Game *game_of(lua_State *L) {
    return sandbox_of(L)->owner;
}

// Refuses to do a game's work while the file is loading or preparing.
static inline Game *game_in_play(lua_State *L, const char *function) {
    Game *game = game_of(L);
    if (UNLIKELY(!game->result))
        raise_mistake(L,
                      "%s belongs inside play(), or a function that play() calls. Here it would be "
                      "done once, and not for each game.",
                      function);
    return game;
}
