// What every game's play.c shares. The Makefile compiles each play.c once as it stands, for
// replays, and again for each CPU path, without the story, for batches.
#pragma once

#include "rules/ruleset.h"

#define PASTE_(a, b) a##_##b
#define PASTE(a, b) PASTE_(a, b)

// The name of the copy that is being compiled, for the definition in play.c.
#ifdef BATCH_PATH
#define PLAY_COPY(name) PASTE(name, BATCH_PATH)
#else
#define PLAY_COPY(name) name
#endif

// A batch's copy of a function marked thus has all that it calls inlined. NO_FLATTEN spares a
// sanitized build the long wait for that.
#if defined(BATCH_PATH) && !defined(NO_FLATTEN)
#define FLATTEN __attribute__((flatten))
#else
#define FLATTEN
#endif

// For a game's params.h: what its params.c, check.c, prepare.c and play.c give to its ruleset.c.
#define DECLARE_GAME(game)                                                                         \
    extern const Param game##_params[];                                                            \
    void game##_check(const Settings *settings, Conflicts *conflicts);                             \
    void *game##_prepare(const Settings *settings, PrepareContext context);                        \
    PlayGame game##_play, game##_play_portable, game##_play_avx2, game##_play_avx512

// The members of the RuleSet that name the first three of those.
#define SET_UP_BY(game, Params)                                                                    \
    .params = game##_params, .params_size = sizeof(Params), .check = game##_check,                 \
    .prepare = game##_prepare

// Those that name the copies of its play.c.
#ifdef WIDE_PATHS
#define PLAYED_BY(name) .play = name, .batch_play = {name##_portable, name##_avx2, name##_avx512}
#else
#define PLAYED_BY(name) .play = name, .batch_play = {name##_portable}
#endif

// For a game with no use for vectors, which the wide paths' instructions only slow down.
#define PLAYED_WITHOUT_VECTORS_BY(name)                                                            \
    .play = name, .batch_play = {name##_portable, name##_portable, name##_portable}

// if (condition) game->metrics[metric]++, without a branch.
#define COUNT_IF(game, metric, condition) ((game)->metrics[metric] += one_if(condition))
