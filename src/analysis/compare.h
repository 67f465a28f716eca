// Variants played on the same dice, and how each differs from the first.
#pragma once

#include "analysis/result.h"
#include "batch/runner.h"
#include "scenario/condition.h"

// A job replays the rival beside this many variants. More would save games, but their tables would
// crowd each other out of the cache.
enum { BESIDE_A_RIVAL = 7 };

// The variant's rate less its rival's.
Estimate outcome_difference(const Tally *rival, const Tally *variant, Outcome outcome, double z);

// Plays each job, whose first variant is the others' rival, for this effort. A precision applies to
// every difference in win_a. Significance never stops play, since that would bias the answer.
// `share` is how much of the whole task this is, for the progress bar, or 0 to leave that alone.
void play_rivals(Runner *runner, Job *jobs, int count, Effort effort, double z, double share);
StoppedBy rivals_stopped_by(const Job *job, Effort effort, double z);

typedef struct {
    Result results[2];
    Estimate outcomes[OUTCOME_COUNT], metrics[MOST_METRICS]; // the second less the first
    int metric_count;                                        // that both have
    int places[MOST_METRICS][2]; // of each of those among the first's metrics, and the second's
    uint64_t changed;            // games that ended differently
} Comparison;

// The seed and the effort are the first scenario's.
Comparison compare(Runner *runner, const Scenario *first, const Scenario *second,
                   double confidence);
void comparison_free(Comparison *comparison);

// The measures compared: the outcomes first, then the metrics, and last the counts.
int measure_count(const Comparison *comparison);
Measure measure_at(const Comparison *comparison, int index, int variant);
Estimate difference_at(const Comparison *comparison, int index);
