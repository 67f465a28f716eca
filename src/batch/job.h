// A stretch of games to be played, and what they have come to so far.
#pragma once

#include "base/bytes.h"
#include "batch/mixture.h"
#include "stats/course/course_tally.h"
#include "stats/tally.h"

// A game that met a mistake in a rules file.
typedef struct {
    uint64_t game; // or 0, if it is the games together that cannot be tallied
    int variant;   // a place in the job's `variants`
    Mistake mistake;
} BadGame;

typedef struct {
    // Each game is played by every variant, on the same dice. The first is the others' rival.
    const Settings *variants;
    int variant_count;
    Tally *tallies; // one for each variant

    // In a mixture, each variant is so many settings in a row. Otherwise that is 1.
    const double *shares;
    int share_count;

    uint64_t seed;
    uint64_t played; // the tallies hold the games up to this one, without a gap
    uint64_t goal;   // the last game to play; the owner may raise it between rounds

    // Optional, for one variant: how the games went.
    CourseTally courses;

    // Optional: log[i] receives game log_start + i of the first variant.
    GameResult *log;
    uint64_t log_start;

    // The runner's own.
    uint64_t id;
    BadGame *bad_game; // the lowest, or NULL
} Job;

// Games count from 1. The variants must outlast the job.
Job job_new(const Settings *variants, int variant_count, uint64_t seed, uint64_t goal);
Job job_of_mixture(const Mixture *mixture, uint64_t seed, uint64_t goal);
void job_follow(Job *job, const Watch *watch); // which may be NULL, and must outlast the job
void job_free(Job *job);

// Keeps the lowest of the games that it is given. No more games are claimed.
void job_note_bad_game(Job *job, const BadGame *bad);

// The job's tallies as bytes. The caller frees the text.
Text job_pack(const Job *job);

// Adds such tallies to the job, as the games after those that it has played. Changes nothing and
// fails unless they are sound and end no later than game `last`.
bool job_unpack(Unpacker *unpacker, Job *job, uint64_t last);

static inline bool job_done(const Job *job) {
    return job->played >= job->goal;
}
