// Files that the build puts into the program.
#pragma once

#include "base/names.h"

typedef struct {
    const char *name; // without its folder or its extension
    const char *text;
} Embedded;

// Each is in order of name, and ends with a zeroed entry.
extern const Embedded embedded_scenarios[]; // scenarios/*.json
extern const Embedded embedded_lua[];       // every .lua of src/

static inline const Embedded *find_embedded(const Embedded *files, const char *name) {
    for (; files->name; files++)
        if (same_name(files->name, name))
            return files;
    return NULL;
}
