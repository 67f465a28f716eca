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

#define DECLARE_PLAY(name) PlayGame name, name##_portable, name##_avx2, name##_avx512

// The members of the RuleSet that name the copies.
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
