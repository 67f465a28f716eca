// How a number of games went. Like a Tally, it is all whole numbers, and its size depends on how
// long the games are and not on how many.
#pragma once

#include "stats/course/spread.h"
#include "stats/course/visits.h"
#include "stats/course/watch.h"

typedef struct {
    int stage;
    Counts ended;      // since the row before
    uint64_t in_doubt; // of those that went on
    Spread *gauges;    // of the games that played the stage
    Spread odds;       // of those that went on, by outcome; it has no bins at some late stages
} StageRow;

// A zeroed CourseTally follows nothing.
typedef struct {
    const Watch *watch;
    RecentVisit *recent;     // not yet in the rest, but absorbing a tally brings them in
    PositionTally positions; // while it learns; the rest is for afterwards

    StageRow *rows; // one for each stage, but fewer late in a very long game
    int row_count;
    Counts without_stages;
    uint64_t played_on;
    Spread asked; // the games in the position that was asked about, by outcome
    Counts *met;  // for each of the forecast's kinds, how the games that met it ended
    TensionTally tension;
} CourseTally;

CourseTally course_tally_new(const Watch *watch, int gauge_count); // the watch may be NULL
void course_tally_free(CourseTally *tally);

// `game` is its number. It does not count as long.
void course_tally_add(CourseTally *tally, const Course *course, Outcome outcome, uint64_t game);
void course_tally_settle(CourseTally *tally); // brings in the recent visits, as absorbing would
void course_tally_absorb(CourseTally *whole, CourseTally *part); // and frees `part`

// A long game's rows are too large for each thread to have its own, or for the processor's cache.
// So it is begun in one tally, and waits in a backlog. The backlog's games together fill the rows
// of another tally, which must have enough. The two tallies are later added together.
typedef struct {
    Outcome outcome;
    int stages, row_count;
    int first_row; // in the backlog
} LongGame;

enum { GAMES_IN_A_BACKLOG = 64 };

// Start with `most_bytes` alone. It holds one game whatever that takes.
typedef struct {
    size_t most_bytes;
    LongGame games[GAMES_IN_A_BACKLOG]; // the longest first
    int count;
    size_t rows, room;
    int32_t *gauges; // row after row
    bool *in_doubt;  // for each row
} Backlog;

static inline int rows_needed_by(const Backlog *backlog) {
    return backlog->count ? backlog->games[0].row_count : 0;
}

// A short game counts as long if its gauges spread so widely that rows would outweigh the backlog.
static inline bool counts_as_long(const Watch *watch, const Backlog *backlog,
                                  const Course *course) {
    if (UNLIKELY(watch->forecast.early_bins * sizeof(uint64_t) > backlog->most_bytes))
        return course->stages > 0;
    return UNLIKELY(course->stages >= LONG_GAME) && !is_learning(watch);
}

// Returns whether the backlog has room for another.
bool course_tally_begin_long(CourseTally *tally, Backlog *backlog, const Course *course,
                             Outcome outcome);
void course_tally_add_rows(CourseTally *tally, int count); // until it has so many
void course_tally_fill_rows(const CourseTally *tally, const Backlog *backlog, int first, int end);
void backlog_clear(Backlog *backlog); // it keeps its memory
void backlog_free(Backlog *backlog);

void pack_course_tally(Text *bytes, const CourseTally *tally);

// Into a new one. It fails unless the tally is sound, and of games with these outcomes.
bool unpack_course_tally(Unpacker *unpacker, CourseTally *tally, const Counts *outcomes);
