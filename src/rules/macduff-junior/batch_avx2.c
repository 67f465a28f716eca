// The game compiled without its narrator, for processors with AVX2. The whole file is compiled so,
// since to inline all of this game into one FOR_AVX2 function makes it both huge and slower.
#if defined(__x86_64__) && defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt"))),                \
                             apply_to = function)
#elif defined(__x86_64__)
#pragma GCC target("avx2,bmi,bmi2,lzcnt,popcnt")
#endif

#define MACDUFF_UNTOLD
#include "rules/macduff-junior/play.h"

void macduff_play_avx2(Game *game, Rng *rng, GameResult *result) {
    play_game(game, rng, NULL, result);
}

#if defined(__x86_64__) && defined(__clang__)
#pragma clang attribute pop
#endif
