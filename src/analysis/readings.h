// The two ways of reading the source that give side A its worst and its best odds.
#pragma once

#include "analysis/result.h"
#include "batch/runner.h"

typedef struct {
    Scenario extremes; // its `vary` has the lowest reading, then the highest
    Result *results;   // for those, on fresh games; fewer than two after an interrupt
    size_t result_count;
    int rulings;
    double combinations;
    bool exhaustive; // every combination was raced; if not, the range is at least this wide
} Readings;

// Fills `readings`, which must stay where it is.
void find_readings(Runner *runner, const Scenario *scenario, double confidence, Readings *readings);
void readings_free(Readings *readings);

// The other values that an audit tries in a slot. They may lie outside its range. The caller frees
// the array.
Value *other_values(const Settings *settings, const Slot *slot, int *count);
