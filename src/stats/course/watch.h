// What a job follows in its games, beyond how they end.
#pragma once

#include "stats/course/tension.h"

// The games that went on after a stage, with each gauge within its bounds.
typedef struct {
    int after; // 0 for no such question
    int32_t low[MOST_GAUGES], high[MOST_GAUGES];
    int by; // the gauge that tables of odds go by
} Asked;

// Without a forecast, it gathers the positions to learn one from.
typedef struct {
    Asked asked;
    Forecast forecast;
    Standing *standings; // of the forecast's kinds
} Watch;

Asked asked_nothing(void);
void watch_free(Watch *watch);

static inline bool is_learning(const Watch *watch) {
    return watch->forecast.tree_count == 0;
}

// For another process of the same build. What is unpacked lives in `memory`.
void pack_watch(Text *bytes, const Watch *watch); // which may be NULL
const Watch *unpack_watch(Unpacker *unpacker, Arena *memory);
