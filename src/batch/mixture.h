// Settings that take turns: each game is played by one of them, in proportion to their shares.
#pragma once

#include "rules/settings.h"

// For a job of several variants, `settings` has a run of `count` for each. A zeroed Mixture is
// none.
typedef struct {
    double *shares; // they add up to 1
    int count;
    Settings *settings;
    int settings_count;
} Mixture;

Mixture mixture_of_one(Settings settings); // which it then owns
Mixture mixture_copy(const Mixture *mixture);
void mixture_join(Mixture *mixture, Mixture more); // which has the same shares, and is used up
void mixture_free(Mixture *mixture);
bool mixture_check(const Mixture *mixture); // whether all its settings can be played

// Whose turn a game is. Steps of the golden ratio spread the turns evenly over any stretch of
// games.
static inline int share_for_game(const double *shares, int count, uint64_t game) {
    double place = (double)(game * SPLITMIX_GAMMA >> 11) * 0x1p-53;
    int which = 0;
    while (which < count - 1 && (place -= shares[which]) >= 0)
        which++;
    return which;
}
