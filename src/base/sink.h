// A place that output goes to. A file is written beside its place and renamed when whole, so a
// failure at any moment leaves an earlier file as it was.
#pragma once

#include "base/text.h"

#include <stdio.h>

typedef struct {
    const char *name; // for messages
    FILE *file;
    char *draft, *target; // NULL for a stream or a device, which is written directly
    int error;            // the first errno; later writes are dropped
} Sink;

Sink sink_stdout(void);
Sink sink_open(const char *path); // look at `error`
void sink_write(Sink *sink, const Text *text);
void sink_send(Sink *sink, Text *text); // writes it, and frees it
void sink_flush(Sink *sink);

// Puts the file in its place if `keep` is set and all went well. Returns whether all went well.
bool sink_close(Sink *sink, bool keep);

// The file that a path leads to through any links, whether or not it exists yet. The caller frees
// it. NULL, with errno set, if its folder cannot be reached.
char *real_place(const char *path);

// A hidden name in the same folder: "a/b.csv" and "part" give "a/.b.csv.part". The caller frees it.
char *path_beside(const char *path, const char *suffix);

bool is_stream(const char *path); // a device or a pipe, not a file to be replaced
bool is_open_as(const char *path, int descriptor);
bool same_file(const char *a, const char *b);
