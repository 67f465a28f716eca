// A tally turned into rates, means and their intervals.
#pragma once

#include "stats/interval.h"
#include "stats/tally.h"

typedef struct {
    Estimate mean;
    bool varies_enough; // if not, no mean of this metric has an interval
    bool is_rate;       // it is 0 or 1 by its nature, and always has the interval of a rate
    double sd;
    int32_t min, p5, median, p95, max;
    double mean_given[OUTCOME_COUNT]; // NAN for an outcome that never came
    Int128 sum;
    Bin *bins;
    size_t bin_count;
} MetricSummary;

typedef struct {
    uint64_t games;
    double confidence;
    Counts outcomes;
    Estimate rates[OUTCOME_COUNT];
    int metric_count;
    MetricSummary *metrics;
} Summary;

// The tally holds at least one game.
Summary summarise(const Tally *tally, double confidence);
Summary summarise_outcomes(const Counts *outcomes, double confidence); // with nothing to free
void summary_take_as_rate(Summary *summary, int metric);
Summary summary_copy(const Summary *summary);
void summary_free(Summary *summary);

// A metric's mean over the games with this outcome; NAN if there were none.
Estimate mean_under(const Summary *summary, int metric, Outcome outcome);

// The value of the game at this rank, counting from 1 in rising order.
int32_t value_at_rank(const MetricSummary *metric, uint64_t rank);
