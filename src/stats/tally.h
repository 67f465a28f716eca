// What a number of games came to. It is all whole numbers, so the order of adding cannot matter.
#pragma once

#include "stats/histogram.h"

typedef struct {
    Histogram histogram;
    Uint128 squared_differences; // from the rival's games
    int rivals_metric;           // the one that it is set against
} MetricTally;

// A rival is another variant, played on the same dice.
typedef struct {
    Counts outcomes;
    Counts agreed; // games that the rival ended in the same way
    int metric_count;
    MetricTally *metrics;
} Tally;

Tally tally_new(int metric_count);
void tally_free(Tally *tally);

// Moves the games of `part` into `whole`, and frees `part`.
void tally_absorb(Tally *whole, Tally *part);

static inline uint64_t tally_games(const Tally *tally) {
    return counts_total(&tally->outcomes);
}

static inline void tally_add(Tally *tally, const GameResult *game) {
    Outcome outcome = game->outcome;
    tally->outcomes.games[outcome]++;
    for (int i = 0, count = tally->metric_count; i < count; i++)
        histogram_at(&tally->metrics[i].histogram, game->metrics[i])->games[outcome]++;
}

// Notes how a game differed from its rival's, beside tally_add().
static inline void tally_add_difference(Tally *tally, const GameResult *game,
                                        const GameResult *rival) {
    tally->agreed.games[game->outcome] += game->outcome == rival->outcome;
    for (int i = 0, count = tally->metric_count; i < count; i++) {
        int64_t difference =
            (int64_t)game->metrics[i] - rival->metrics[tally->metrics[i].rivals_metric];
        tally->metrics[i].squared_differences += (uint64_t)(difference * difference);
    }
}
