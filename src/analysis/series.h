// Plays every point of every scenario: a run, a batch or a sweep. Points are prepared, played,
// handed on and freed in a window of fixed size, so memory does not grow with their number.
#pragma once

#include "analysis/result.h"
#include "batch/runner.h"

// Only `deliver` is required. Returning false ends the series.
typedef struct {
    // Slow work on a result, such as formatting it, done on any thread and in any order.
    void *(*draft)(void *owner, const Result *result);

    // Each result in order, with its draft.
    bool (*deliver)(void *owner, const Result *result, void *draft);

    // Every game in order, a stretch at a time, before the result that they belong to. Games that
    // it holds may be left out.
    bool (*games)(void *owner, const Result *result, uint64_t first, const GameResult *games,
                  size_t count);
    void *owner;

    // The games at the start of the series that `games` already has, from an earlier run. Any
    // others that come from saved progress are played again for it.
    uint64_t games_held;
} Consumer;

typedef struct {
    const Scenario *scenarios; // checked
    size_t count;
    double confidence;
    bool minor;         // a small part of some other task, whose progress it does not tell
    const Asked *asked; // for a timeline, one for each scenario; otherwise NULL
} Series;

// Returns whether it came to the end. If the runner is stopped, the games so far are delivered,
// and at least one result is marked as interrupted.
bool series_play(Runner *runner, const Series *series, const Consumer *consumer);

// Plays a result's games again for `consumer->games`, from the one after `after` up to `last`.
// Returns whether it came to the end.
bool series_replay(Runner *runner, const Result *result, uint64_t after, uint64_t last,
                   const Consumer *consumer);

// The results of a few points, all at once. The caller frees them.
Result *series_collect(Runner *runner, const Scenario *scenario, double confidence, size_t *count);
