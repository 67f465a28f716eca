// Plays jobs on all threads, in rounds of a fraction of a second. How the games are shared out
// depends on timing; what they come to does not.
#pragma once

#include "batch/journal.h"

#include <stdatomic.h>

typedef struct Runner Runner;

// How the runner's owner follows and stops it. Every member is optional.
typedef struct {
    const atomic_int *stop;                     // play ends soon after this becomes non-zero
    void (*tick)(void *owner, uint64_t games);  // after each round, with all games so far
    void (*forecast)(void *owner, double done); // the share of the whole task that is done
    void *owner;
    Journal *journal;
    // Ends the program, when a rules file has met a mistake. Only games in C can do without it.
    void (*give_up)(void *owner, const Job *job);
} RunnerHooks;

Runner *runner_new(int threads, RunnerHooks hooks);
void runner_free(Runner *runner);

// Between these two, a job's progress is saved. Beginning fills in what an earlier run saved of it,
// up to game `last`. Jobs must end in the order in which they began.
void runner_begin_job(Runner *runner, Job *job, uint64_t last);
void runner_end_job(Runner *runner, const Job *job);

// Ending in two steps: the slow one on any thread, and then the other, which frees the text.
Text runner_pack_job(const Runner *runner, const Job *job);
void runner_end_packed_job(Runner *runner, Text *packed);

// Plays one round of these jobs (at least one), the earlier ones first. A job that meets a
// mistake waits just short of that game until it is the first, so that what is reported before the
// mistake does not depend on timing.
void runner_round(Runner *runner, Job *const *jobs, int count);

// Plays rounds until every job reaches its goal. Returns false if it was stopped first.
bool runner_finish(Runner *runner, Job *const *jobs, int count);

// Calls work(context, i) for each i below `count`, spread over the threads.
void runner_share(Runner *runner, int count, void (*work)(void *context, int i), void *context);

void runner_forecast(Runner *runner, double done);
bool runner_stopped(const Runner *runner);
uint64_t runner_games(const Runner *runner);
int runner_threads(const Runner *runner); // the most threads that have really played at once
