// Reads the keys at the top of a scenario or a result file.
#pragma once

#include "base/read/source.h"
#include "scenario/scenario.h"

#include <sys/stat.h>

enum { MOST_MEGABYTES = 16, DEEPEST_EXTENDS = 32 };

// A file being read, and the file that extends it.
typedef struct Link {
    const struct Link *child;
    const char *name;
    const char *path; // NULL for a built-in scenario
    struct stat identity;
    int depth;
    bool built_in;
} Link;

typedef struct Loader {
    Scenarios *scenarios;
    Faults *faults;
    size_t bytes_left, values_left; // of the limits, which a file shares with those that it extends
    // Adds the scenarios that "extends" names, or faults.
    void (*load_parent)(struct Loader *loader, const char *name, const Link *child, Place named_at);
} Loader;

// Adds the scenarios that the source holds, or faults.
void load_source(Loader *loader, const Source *source, const Link *link);

// The same for a result file of any size, which is read one result at a time.
void load_results(Loader *loader, Input *input, const Link *link);
