// Whether games are close, and not merely fair: figures that rest on each side's chance after every
// stage but the last.
#pragma once

#include "stats/course/forecast.h"
#include "stats/interval.h"

#define SURE_CHANCE 0.8  // a game is in doubt while neither side's is above this
#define POOR_CHANCE 0.25 // a comeback is a win from below this

// A learnt chance is not exact. So each figure is tallied three times: with every position that
// could go either way counted against it, counted as it seems, and counted for it.
typedef enum { AT_LEAST, AT_BEST_GUESS, AT_MOST, BOUND_COUNT } Bound;

// A small number for each Bound, side by side, so that one operation serves all three.
typedef uint64_t ForEachBound;

enum { BOUND_BITS = 21, BEST_GUESS = 1 << BOUND_BITS * AT_BEST_GUESS }; // room for the most stages

// What a kind of position means for the tension: each is 1 if it holds, and otherwise 0.
typedef struct {
    ForEachBound in_doubt;
    ForEachBound leads[2], is_behind[2]; // for each side
} Standing;

// One for each of the forecast's kinds. `z` is a normal_critical(). The caller frees the array.
Standing *standings_of(const Forecast *forecast, double z);

enum { TENSION_SUMS = 5 + 3 * BOUND_COUNT };

// Sums over games.
typedef union {
    struct {
        Uint128 stages, in_doubt[BOUND_COUNT];
        Uint128 stages_squared, in_doubt_squared, in_doubt_by_stages;
        Uint128 lead_changes[BOUND_COUNT], lead_changes_squared;
        Uint128 comebacks[BOUND_COUNT];
    };
    Uint128 sums[TENSION_SUMS];
} TensionTally;

_Static_assert(sizeof(TensionTally) == TENSION_SUMS * sizeof(Uint128), "every sum is in `sums`");

// One game so far.
typedef struct {
    ForEachBound in_doubt, lead_changes;
    ForEachBound leads[2], was_behind[2];
} GameTension;

// While neither side leads, the lead stays where it was.
static inline void tension_add_stage(GameTension *game, const Standing *now) {
    game->in_doubt += now->in_doubt;
    game->lead_changes += (game->leads[0] & now->leads[1]) | (game->leads[1] & now->leads[0]);
    for (int side = 0; side < 2; side++) {
        game->leads[side] = (game->leads[side] | now->leads[side]) & ~now->leads[!side];
        game->was_behind[side] |= now->is_behind[side];
    }
}

void tension_add_game(TensionTally *tally, GameTension game, int stages, Outcome outcome);

typedef enum { IN_DOUBT, LEAD_CHANGES, COMEBACKS, TENSION_FIGURES } TensionFigure;

extern const char *const tension_names[];

typedef struct {
    Estimate figures[TENSION_FIGURES]; // NAN where there is nothing to take a share of
} Tension;

Tension tension_of(const TensionTally *tally, const Counts *outcomes, double confidence);
