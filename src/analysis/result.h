// What came of one scenario at one point. Every report is written from these.
#pragma once

#include "scenario/scenario.h"
#include "stats/summary.h"

#define DEFAULT_CONFIDENCE 0.95

typedef enum { STOPPED_BY_GAMES, STOPPED_BY_PRECISION, STOPPED_BY_INTERRUPT } StoppedBy;

extern const char *const stopped_by_names[];

typedef struct {
    const Scenario *scenario;
    size_t point;      // in the scenario's `vary`
    Settings settings; // every value in force at that point
    StoppedBy stopped_by;
    double confidence;
    Summary summary;
} Result;

// A result with its settings, and as yet no games.
Result result_new(const Scenario *scenario, size_t point, double confidence);
void result_free(Result *result);

static inline bool result_complete(const Result *result) {
    return result->stopped_by != STOPPED_BY_INTERRUPT;
}

// With a precision, play stops only at fixed counts of games, so that timing cannot move it. This
// is the next such count after `played`; without a precision, it is all the games.
uint64_t next_look(Effort effort, uint64_t played);
