// Saved progress. A question always begins the same jobs in the same order, so a job is known by
// its place in that order, and resuming is asking again with the tallies already filled in.
//
// Finished jobs are appended to one file. Those in play are in a second, which is replaced whole.
#pragma once

#include "base/text.h"
#include "batch/job.h"

typedef struct Journal Journal;

typedef struct {
    uint64_t question;    // a hash of all that decides the games
    uint64_t random_seed; // what "random" came to, or 0
} Stamp;

typedef enum {
    NOTHING_SAVED,
    SAME_QUESTION,
    OTHER_QUESTION,
    OTHER_VERSION,
    NOT_PROGRESS,
    IN_USE
} Saved;

typedef struct {
    Saved saved;
    uint64_t jobs,
        games; // for the same question: the finished jobs, and the games of those in play
} Extent;

// What journal_open() would find. Nothing is changed.
Extent journal_extent(const char *path, Stamp stamp, bool resume);

bool journal_move(const char *path, const char *new_path);

// When to save again, after a save that `began` then and has just ended.
double next_save_time(double began);

// Looks at what is saved at `path`; nothing is written until the first save. When resuming the same
// question, `stamp` takes the saved seed.
Journal *journal_open(const char *path, Stamp *stamp, bool resume, Saved *saved);

// Removes the files if the task is `done`; otherwise returns whether they hold any progress.
bool journal_close(Journal *journal, bool done);

// Fills in whatever was saved of this new job, up to game `last`. The job must stay where it is.
void journal_begin_job(Journal *journal, Job *job, uint64_t last);

// Jobs end in the order in which they began. `packed` is from job_pack().
void journal_end_job(Journal *journal, const Text *packed);

// Writes to the files, if it is time to. `now` does so at once,
// for a task that is long enough to have been saved before.
void journal_save(Journal *journal, bool now);

// Ignores all that follows. After an interrupt, jobs no longer come in their usual order.
void journal_freeze(Journal *journal);

bool journal_has_saved(const Journal *journal);
int journal_error(const Journal *journal); // the errno that stopped it saving, or 0
uint64_t journal_games_recalled(const Journal *journal);
