// Loading goes to and fro between finding a file (find.c) and reading its keys (keys.c), since a
// file may extend another.
#pragma once

#include "scenario/builtin.h"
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

typedef struct {
    Scenarios *scenarios;
    Faults *faults;
    size_t bytes_left; // of the limit, which a file shares with those that it extends
} Loader;

const Builtin *find_builtin(const char *name); // or NULL

// Each adds the scenarios that it finds, or faults.
void load_named(Loader *loader, const char *name, const Link *child, Place named_at);
void load_source(Loader *loader, const Source *source, const Link *link);
