// The `params` and `vary` of a file, read into a scenario.
#pragma once

#include "scenario/read/document.h"
#include "scenario/scenario.h"

typedef struct {
    Arena *memory;
    const Document *document;
    Scenario *scenario;
    Faults *faults;
} Reading;

// The keys at the top of a scenario; ends with NULL.
extern const char *const scenario_keys[];

void read_params(const Reading *reading, const cJSON *params);
void read_value(const Reading *reading, const Slot *slot, const cJSON *node);
void read_list(const Reading *reading, const Param *list, const cJSON *rows);
void read_vary(const Reading *reading, const cJSON *vary);
