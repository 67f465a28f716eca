// How far a table of games has got, so that --resume need not play its rows again. The rows stay
// where they were written: in the draft after a kill, or in the file itself after an interrupt. The
// bookmark holds their number, size and checksum, and rows that no longer match it are not used.
#pragma once

#include "base/sink.h"

typedef struct {
    Sink *sink;
    char *path;     // NULL if the table is not going to a file
    uint64_t key;   // a hash of all that decides the rows
    uint64_t found; // the rows taken over from an earlier run
    bool grown;     // the owner has added to those
    bool saved;
    double due_at;
    off_t summed; // the bytes in `sum`
    uint64_t sum;
} Bookmark;

// If the rows are found, the sink goes on from the end of them. That is so even without --resume,
// which would only write the same rows again.
Bookmark bookmark_open(Sink *sink, uint64_t key);

// Records that the sink has been given this many rows, if it is time to. `now` does so at once, for
// a table that is long enough to have been bookmarked before.
void bookmark_save(Bookmark *bookmark, uint64_t rows, bool now);

// A table that is cut short before it has `grown` stays in its draft.
void bookmark_close(Bookmark *bookmark, bool done);
void bookmark_discard(Sink *sink); // for a table that can never be finished
