// A CSV of muster's own, while the question that it answers is worked out.
#pragma once

#include "report/json/writer.h"
#include "scenario/read/sheet.h"

typedef struct {
    Sheet *sheet;
    Place place; // the file as a whole
    Faults *faults;
    Json *json;               // within the list of options
    const Scenario *scenario; // as it is now, without the table's changes
    Text points;              // a table for --points, if --vary cannot give them
} Reopening;

static inline void add_option(const Reopening *reopening, const char *name, const char *value) {
    json_strings(reopening->json, NULL, STRINGS(name, value), FLAT);
}
