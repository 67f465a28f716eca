// For a real number or a wide range: a sample of the values is raced, and more are entered wherever
// a better one could lie between two.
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

size_t points_in(const Grid *grid); // with no limit, unlike grid_size()
Line line_of_point(const Grid *grid, int axis, size_t point);

// Runs the whole race, along every line of this axis. The candidates end up line by line, in order.
void search_axis(Race *race, int axis, double confidence);
