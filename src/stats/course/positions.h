// The positions that games went on from, and how those games ended: what a forecast learns from.
#pragma once

#include "base/bytes.h"
#include "stats/histogram.h"

// Each early stage is a period of its own. Later periods are 2 to 3% of the stages so far, and a
// game gives one position in each, so that those of a period are independent.
enum { SINGLE_STAGES = 128, PERIODS_IN_A_DOUBLING = 32, MOST_PERIODS = 1024 };

// A game of so many stages is long. The tally of a gauge at an early stage has at most so many
// bins.
enum { LONG_GAME = 64, EARLY_BINS = 1024 };

static inline int width_of_period(int stage) {
    if (stage <= SINGLE_STAGES)
        return 1;
    return (1 << (31 - __builtin_clz((unsigned)stage - 1))) / PERIODS_IN_A_DOUBLING;
}

static inline int period_of(int stage) {
    if (stage <= SINGLE_STAGES)
        return stage - 1;
    int width = width_of_period(stage), doublings = __builtin_ctz((unsigned)width);
    return SINGLE_STAGES + (doublings - 3) * PERIODS_IN_A_DOUBLING + (stage - 1) / width;
}

// Whether this is the stage of its period that the game of this number gives.
static inline bool is_learnt_from(int stage, uint64_t game) {
    return (((uint64_t)stage - game) & (uint64_t)(width_of_period(stage) - 1)) == 0;
}

typedef struct {
    uint32_t games[OUTCOME_COUNT];
    int32_t period;
    int32_t gauges[];
} Position;

// A hash table. Start with `gauge_count` alone.
typedef struct {
    int gauge_count;
    size_t count, size;
    char *items;     // in the order met, which depends on timing
    uint32_t *slots; // 0, or an item's place counting from 1
} PositionTally;

static inline Position *position_at(const PositionTally *positions, size_t index) {
    size_t size = sizeof(Position) + (size_t)positions->gauge_count * sizeof(int32_t);
    return (Position *)(void *)(positions->items + index * size);
}

// `games` has a count for each outcome.
void positions_add(PositionTally *positions, int period, const int32_t *gauges,
                   const uint32_t *games);
void positions_absorb(PositionTally *whole, PositionTally *part); // and frees `part`
void positions_free(PositionTally *positions);

void pack_positions(Text *bytes, const PositionTally *positions);
bool unpack_positions(Unpacker *unpacker, PositionTally *positions);
