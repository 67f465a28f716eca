// The threads of one process, playing jobs for a given time. Nothing is saved or reported here.
#pragma once

#include "batch/job.h"

#include <stdatomic.h>

typedef struct Team Team;

// Play ends soon after `*stop` becomes non-zero. It may be NULL.
Team *team_new(int threads, const atomic_int *stop);
void team_free(Team *team);

void team_play(Team *team, Job *const *jobs, int count, double seconds);
void team_share(Team *team, int count, void (*work)(void *context, int i), void *context);
bool team_stopped(const Team *team);
int team_most_at_once(const Team *team); // the threads that have really played together
