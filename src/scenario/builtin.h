// The files of scenarios/, which the build puts into the program.
#pragma once

typedef struct {
    const char *name;
    const char *text;
} Builtin;

// In order of name; ends with a zeroed entry.
extern const Builtin builtins[];
