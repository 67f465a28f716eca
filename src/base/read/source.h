// Bytes as any editor saves them, turned into UTF-8 with LF line ends.
#pragma once

#include "base/faults.h"
#include "base/memory.h"

#include <stdio.h>

enum { MEGABYTE = 1 << 20 };

// An open file, and the bytes that have been read from it. The path "-" is standard input.
typedef struct {
    const char *name;
    FILE *file;
    int error;
    Text start;
} Input;

Input input_open(const char *path);
void input_read_past(Input *input, size_t length); // or to the end of a shorter file
void input_close(Input *input);

// These return NULL after a fault. The source lives as long as `memory`, and `what` names the kind
// of file for the message about its size.
const Source *source_from_input(Arena *memory, Input *input, const char *what, int most_megabytes,
                                Place named_at, Faults *faults);
const Source *source_read(Arena *memory, const char *path, const char *what, int most_megabytes,
                          Place named_at, Faults *faults);
const Source *source_from_bytes(Arena *memory, const char *name, const char *bytes, size_t length,
                                Faults *faults);

// The length in bytes of the space of any kind (no-break, zero-width...) at `at`, or 0.
size_t space_length(const char *at);

bool is_invisible(uint32_t code); // a space of no width

void trim_end(char *text); // of spaces of any kind

// A key or value without the word processor's touches: plain spaces, hyphens and dots, and no
// spaces at the ends.
char *tidied(Arena *memory, const char *text);
char *arena_text(Arena *memory, const char *bytes, size_t length);
