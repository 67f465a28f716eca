// Getting results to the outputs.
#pragma once

#include "analysis/result.h"
#include "cli/lifecycle.h"

// Plays every point of the call's scenarios, and streams the results. `asked` is as in a Series.
Status play_and_report(Call *call, const Asked *asked);

// Writes an analysis to every output: its own report, by the writer for that Format, or, where a
// CSV is to hold histograms or games, those of the results behind it.
void report_analysis(Call *call, Writer *const *writers, const void *subject,
                     const Result *const *results, size_t count);

// For --save, if it was given. The answer may be NULL.
void save_answer(Call *call, const Result *answer);
