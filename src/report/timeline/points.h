// A timeline at each point of a sweep, as a row of text: its tension or, with --after, its odds.
#pragma once

#include "report/text/words.h"

// A zeroed one has seen no point.
typedef struct {
    size_t points, point;
    Estimate share;
    uint64_t least_learnt; // games
    double others_reach;   // the top of any other point's interval
} MostInDoubt;

void say_points_title(Page page, const Settings *settings, const Asked *asked);

// These follow the columns of the varied values. The second ends its line.
void write_points_heading(Page page, const Asked *asked);
void write_point_figures(Page page, const Result *result);

void note_doubt(MostInDoubt *most, const Result *result);
void say_most_in_doubt(Page page, const MostInDoubt *most, const Grid *vary);
