// Lets many threads tally long games straight into the rows of their job's timeline, each in a
// different stretch of them.
#pragma once

#include "batch/threads.h"
#include "stats/course/course_tally.h"

enum { ROW_LOCKS = 32 };

// Any one of them keeps the rows where they are. To add to the whole tally, hold them all.
typedef struct {
    Lock locks[ROW_LOCKS];
} RowLocks;

void row_locks_init(RowLocks *rows);
void row_locks_destroy(RowLocks *rows);
void lock_all_rows(RowLocks *rows);
void unlock_all_rows(RowLocks *rows);

void fill_shared_rows(CourseTally *shared, RowLocks *rows, Backlog *backlog); // and clears it
