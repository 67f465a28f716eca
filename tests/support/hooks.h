// What the shared tests need to know of each rule set. Each has a GameTestHooks in
// tests/games/NAME/hooks.c.
#pragma once

#include "rules/settings.h"

typedef struct {
    const char *rule_set;

    // What is impossible about this result under these settings, or NULL if nothing is.
    const char *(*fault_in)(const Settings *settings, const GameResult *result);

    // Whether the gauges after a game's last stage fit its metrics.
    bool (*last_gauges_fit)(const Settings *settings, const GameResult *result,
                            const int32_t *gauges);

    // Words of the game's Lua, and the same with an off-by-one, which its test must catch.
    const char *sound_lua, *faulty_lua;

    // Optional: the same game written a second time in the plainest way, with one generator call
    // for each die. It is both the differential test and the baseline of the benchmark.
    void *(*plain_prepare)(const Settings *settings, PrepareContext context);
    void (*plain_play)(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result);

    // Optional, for the benchmark: gives both sides of the default game ten times the figures, and
    // whatever room they need, so that the same sort of battle is fought.
    void (*tenfold)(Settings *settings);
} GameTestHooks;
