// For a real number or a wide range: a few values are raced, and more are entered at each crossing.
#pragma once

#include "analysis/race.h"

// The points of a grid that differ only along one axis.
typedef struct {
    size_t first, stride, length;
} Line;

// The axis that is too long or too fine to race whole, or -1.
int axis_to_refine(const Grid *grid);

// Cuts a real number's range into about a thousand round steps.
void axis_make_fine(Axis *axis);

Line line_of_point(const Grid *grid, int axis, size_t point);

// Enters and plays candidates along the line until each crossing is pinned down. They end up in the
// line's order. Returns false if it was interrupted.
bool refine_line(Race *race, Line line, bool real);

// After a race: if a condition keeps the leader from the target, enters a candidate nearer to the
// edge of those that fit. Returns whether it did, and so whether to race again.
bool refine_edge(Race *race, int axis);

enum { CANDIDATES_ON_A_LINE = 32 }; // about as many as that takes
