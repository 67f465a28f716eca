// One thread's share of the work: its prepared tables, and its own tallies of the job in hand.
#pragma once

#include "batch/job.h"
#include "batch/shared_rows.h"

// A zeroed Worker is idle.
typedef struct {
    Arena memory;
    Cache thread_cache;
    const RuleSet *cached_for;
    uint64_t prepared_for; // a job's id
    Settings *variants;    // its own copy: the job's may share a cache line with a thread's tallies
    void **prepared;       // for each of that job's variants
    PlayGame **plays;      // likewise
    Tally *tallies;
    Course course;
    CourseTally courses;
    Backlog backlog;
    BadGame bad_game;
} Worker;

void worker_begin(Worker *worker, const Job *job, Cache *cache);

// Returns false, with `bad_game` set, as soon as a game has met a mistake.
bool worker_play(Worker *worker, Job *job, RowLocks *rows, uint64_t first, uint64_t count);

// These two, in turn, add its tallies to the job. Only one worker may end a job at a time.
void worker_settle(Worker *worker, Job *job, RowLocks *rows);
void worker_end(Worker *worker, Job *job, RowLocks *rows);
void worker_free(Worker *worker);

// Plays one game alone, as any job with this seed would. Any mistake that it meets lasts until the
// thread calls this again. The narrator and the course may be NULL.
GameResult follow_one_game(const Settings *settings, uint64_t seed, uint64_t game,
                           const Narrator *narrator, Course *course);

static inline GameResult play_one_game(const Settings *settings, uint64_t seed, uint64_t game,
                                       const Narrator *narrator) {
    return follow_one_game(settings, seed, game, narrator, NULL);
}

// Draws the table, if the rule set has one to draw.
void sketch_table(const Settings *settings, const Narrator *narrator);
