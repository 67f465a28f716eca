// A place that output goes to. A file is written beside its place and renamed when whole, so a
// failure at any moment leaves an earlier file as it was. One that may be written but not replaced,
// such as a bind mount, has the finished draft copied into it.
#pragma once

#include "base/files.h"
#include "base/text.h"

#include <stdio.h>

typedef struct {
    const char *name; // for messages
    FILE *file;
    char *target;   // NULL for a stream or a device, which is written directly
    char *draft;    // NULL too where the target's folder is read-only, and the draft has no name
    int error;      // the first errno; later writes are dropped
    bool fragment;  // play was cut short, so this must not cost an earlier, finished file
    bool resumable; // the draft holds saved progress, and stays if it cannot be put in its place
    bool withheld;  // the draft is not to be put in its place
    Text remark;    // once closed: a sentence on any file that was set aside. The owner frees it
} Sink;

Sink sink_stdout(void);
Sink sink_open(const char *path); // look at `error`

// Notes now the error that a first write would meet, as on a full disk. Nothing is written.
void sink_probe(Sink *sink);

void sink_write(Sink *sink, const Text *text);
void sink_send(Sink *sink, Text *text); // writes it, and frees it
void sink_flush(Sink *sink);
void sink_sync(Sink *sink);

// Puts the file in its place if `keep` is set and all went well. Returns whether all went well.
bool sink_close(Sink *sink, bool keep);
