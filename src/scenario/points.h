// --points: a table whose header names parameters, and whose rows are the points to play.
#pragma once

#include "scenario/grid.h"

// Fills an empty grid with a joined axis for each column. Reads CSV as spreadsheets save it.
// After a fault the grid is empty again.
bool points_read(Arena *memory, const Source *source, const Settings *settings, Grid *grid,
                 Faults *faults);
