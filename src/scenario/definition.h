// A count or a link as the user wrote it, in an option or a file.
#pragma once

#include "base/faults.h"

// Its text is tidied, and lasts as long as the scenario.
typedef struct {
    const char *name, *text;
    Place name_place, place;
} Definition;

// A zeroed Definitions is empty. The caller frees the items.
typedef struct {
    Definition *items;
    int count;
} Definitions;
