// What the readers of a scenario, and of the files that it names, share.
#pragma once

#include "base/read/source.h"
#include "scenario/scenario.h"

#include "base/names.h"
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

// Where a name leads from the folder of the file that says it. `link` may be NULL.
Text path_from(const Link *link, const char *name);

const char *base_name(const char *path); // without its folder

void name_after_link(Scenario *scenario, const Link *link);

// For a missing file: adds the best of `guess` and of the .json and .lua files beside `path`.
void text_add_file_guess(Text *message, Guess *guess, const char *path);
