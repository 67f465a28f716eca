// The progress bar and the closing line of timing, on standard error.
#pragma once

#include "base/common.h"

typedef struct {
    bool quiet, terminal, showing;
    double started, shown_at;
    double done; // the share of the task, or 0 if that is not known
    double first_done, first_at;
} Progress;

Progress progress_begin(bool quiet);

void progress_tick(Progress *progress, uint64_t games);
void progress_forecast(Progress *progress, double done);

// Erases the bar, so that something else can be printed.
void progress_hide(Progress *progress);
void progress_end(Progress *progress, uint64_t games, int threads, int ranks);
