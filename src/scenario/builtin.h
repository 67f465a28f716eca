// The files of scenarios/, which the build puts into the program.
#pragma once

#include "base/names.h"

typedef struct {
    const char *name;
    const char *text;
} Builtin;

// In order of name; ends with a zeroed entry.
extern const Builtin builtins[];

static inline const Builtin *find_builtin(const char *name) {
    for (const Builtin *builtin = builtins; builtin->name; builtin++)
        if (same_name(builtin->name, name))
            return builtin;
    return NULL;
}
