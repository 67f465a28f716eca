// Finds the header of a table of points, below any sep= line, title and comments.
#pragma once

#include "rules/settings.h"
#include "scenario/read/cells.h"

// Gives the header's cells, with the separator that the whole table uses.
bool heading_read(const Source *source, const Settings *settings, Cells *header, Faults *faults);
