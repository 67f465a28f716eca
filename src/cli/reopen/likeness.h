// Whether an opened table's rows are among those that its question gives when it is asked again.
#pragma once

#include "scenario/read/sheet.h"

typedef enum { DIFFERENT, ROUNDED, SAME } Likeness;
extern const char *const likeness_names[];

// Rows and columns of `opened` may have been moved, or left out.
Likeness likeness_of(const Sheet *opened, const Sheet *again);
