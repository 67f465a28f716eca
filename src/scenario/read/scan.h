// The pass before cJSON. It reads JSON as people type it (comments, trailing commas, curly quotes,
// a code fence), names the cause of what it cannot mend, and keeps the place of every value.
#pragma once

#include "base/faults.h"

enum { DEEPEST_NESTING = 32, LONGEST_LIST = 1000000, MOST_VALUES = 1050000 };

typedef struct {
    uint32_t key, value; // offsets into the source
    bool bare;           // a number or a word without quotation marks
} Spot;

// Every bare value becomes a string, so that all values are read in one place, digit for digit.
typedef struct {
    Text json;
    Spot *spots; // one for each value, in the order in which they open
    size_t spot_count;
} Scan;

// Each value costs cJSON about 100 bytes, so those past `most_values` are refused here.
bool scan(const Source *source, size_t most_values, Scan *result, Faults *faults);
void scan_free(Scan *scan);
