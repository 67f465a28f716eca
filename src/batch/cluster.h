// Many machines, through MPI. Rank 0 is the whole program; the others only play the games that it
// sends them. Without MPI, or without a launcher such as mpirun, there is one rank.
#pragma once

#include "batch/team.h"

#define ROUND_SECONDS 0.2

// Returns true on rank 0. On any other it serves until rank 0 ends, and then returns false.
bool cluster_start(void);
void cluster_end(void);

int cluster_ranks(void);
bool cluster_launched(void); // by mpirun or the like, with any number of ranks

// The threads for each rank: `asked`, or if that is 0, the rank's share of its machine. Returns
// this rank's.
int cluster_choose_threads(int asked);

// Plays a round of the jobs on all the ranks.
void cluster_round(Team *team, Job *const *jobs, int count);
