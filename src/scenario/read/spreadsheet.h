// Text that a spreadsheet would not leave as text. In a CSV, an apostrophe before it guards it.
#pragma once

#include <stdbool.h>

bool looks_like_formula(const char *text);

// Like a number, a date, a time or a sum of money: 1-4, 4,3, 007, 1e5, 12:30, May 5. Also #N/A.
bool looks_like_value(const char *text);

const char *unguarded(const char *cell); // without its apostrophe, if that is a guard

// These go before the name of a parameter or a metric that another column has already.
#define PARAM_PREFIX "params."
#define METRIC_PREFIX "metrics."

const char *path_of_column(const char *heading); // without its PARAM_PREFIX, if it has one
