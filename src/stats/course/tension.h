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

// What a kind of position means for the tension. Each member has a bit for each Bound.
typedef struct {
    uint8_t in_doubt;
    uint8_t leads[2], is_behind[2]; // for each side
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

// One game so far. Each of the sums is three, side by side, one for each Bound.
typedef struct {
    uint64_t in_doubt, lead_changes;
    unsigned leads[2], was_behind[2];
} GameTension;

enum { BOUND_BITS = 21 }; // enough for the most stages

static inline uint64_t one_for_each_bit(unsigned bounds) {
    return (bounds & 1) | (uint64_t)(bounds & 2) << (BOUND_BITS - 1) |
           (uint64_t)(bounds & 4) << (2 * BOUND_BITS - 2);
}

// While neither side leads, the lead stays where it was.
static inline void tension_add_stage(GameTension *game, Standing now) {
    game->in_doubt += one_for_each_bit(now.in_doubt);
    game->lead_changes +=
        one_for_each_bit((game->leads[0] & now.leads[1]) | (game->leads[1] & now.leads[0]));
    for (int side = 0; side < 2; side++) {
        game->leads[side] = (game->leads[side] | now.leads[side]) & ~(unsigned)now.leads[!side];
        game->was_behind[side] |= now.is_behind[side];
    }
}

void tension_add_game(TensionTally *tally, const GameTension *game, int stages, Outcome outcome);

typedef enum { IN_DOUBT, LEAD_CHANGES, COMEBACKS, TENSION_FIGURES } TensionFigure;

extern const char *const tension_names[];

typedef struct {
    Estimate figures[TENSION_FIGURES]; // NAN where there is nothing to take a share of
} Tension;

Tension tension_of(const TensionTally *tally, const Counts *outcomes, double confidence);
