// Getting results to the outputs.
#pragma once

#include "analysis/result.h"
#include "cli/lifecycle.h"

// Plays every point of the call's scenarios, and streams the results.
Status play_and_report(Call *call);

// Writes an analysis to every output: its own report or, where a CSV is to hold histograms or
// games, those of the results behind it.
void report_analysis(Call *call, void (*write)(Page page, const void *subject), const void *subject,
                     const Result *const *results, size_t count);
