// A sweep as text: a bar for each point as it comes, or shaded grids for two parameters.
#pragma once

#include "report/text/words.h"
#include "report/timeline/points.h"

typedef struct {
    const Scenario *scenario;
    const Asked *asked; // for a timeline, whose rows give the tension in place of a bar
    int *widths;        // of each axis's column
    int links_shown;    // as columns after those: all, or none if there is no room
    int bar_width;
    int across; // the axis that runs across a shaded grid, or -1 for bars

    // What has been seen so far.
    Estimate *rates; // only for a grid: at each point, those of the outcomes and then the counts
    size_t points;
    Counts outcomes;
    uint64_t fewest_games, most_games;
    bool interrupted, capped;
    double confidence;
    MostInDoubt most_in_doubt;
} SweepView;

// Whether the scenario is shown as a sweep, and not as one result.
bool is_sweep(const Scenario *scenario);

SweepView sweep_view_new(const Scenario *scenario, const Asked *asked);
void sweep_view_free(SweepView *view);

// The point's row, after the heading if it is the first. It changes nothing.
void sweep_view_draft(const SweepView *view, Page page, const Result *result);
void sweep_view_note(SweepView *view, const Result *result);
void sweep_view_end(const SweepView *view, Page page);
