// What came of one scenario at one point. Every report is written from these.
#pragma once

#include "batch/mixture.h"
#include "scenario/scenario.h"
#include "stats/course/timeline.h"
#include "stats/summary.h"

#define DEFAULT_CONFIDENCE 0.95

typedef enum { STOPPED_BY_GAMES, STOPPED_BY_PRECISION, STOPPED_BY_INTERRUPT } StoppedBy;

extern const char *const stopped_by_names[];

typedef struct {
    const Scenario *scenario;
    size_t point;      // in the scenario's `vary`
    Settings settings; // every value in force at that point
    Mixture mixture;   // if several plans took turns; `settings` then has the likeliest
    StoppedBy stopped_by;
    double confidence;
    Summary summary;
    Timeline *timeline; // or NULL
} Result;

// A result with its settings, and as yet no games.
Result result_new(const Scenario *scenario, size_t point, double confidence);
void result_summarise(Result *result, const Tally *tally);
void result_free(Result *result);
void results_free(Result *results, size_t count); // and the array

static inline bool result_complete(const Result *result) {
    return result->stopped_by != STOPPED_BY_INTERRUPT;
}

// With a precision, play stops only at fixed counts of games, so that timing cannot move it. This
// is the next such count after `played`; without a precision, it is all the games.
uint64_t next_look(Effort effort, uint64_t played);

// The same for resumed play, which may stand on a look that is yet to be taken.
static inline uint64_t pending_look(Effort effort, uint64_t played) {
    return next_look(effort, played ? played - 1 : 0);
}

// About how much of the effort these games are, given the half-width that they have reached.
double share_of_effort(Effort effort, uint64_t played, double half_width);

// Enough games to know any rate to the effort's precision, within `z` standard errors.
uint64_t games_for_precision(Effort effort, double z);

// The most that the effort can come to.
uint64_t most_games_needed(Effort effort, double z);
