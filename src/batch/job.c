#include "batch/job.h"

#include <stdlib.h>

Job job_new(const Settings *variants, int variant_count, uint64_t seed, uint64_t goal) {
    Job job = {.variants = variants, .variant_count = variant_count, .seed = seed, .goal = goal};
    job.tallies = allocate((size_t)variant_count, sizeof *job.tallies);
    for (int i = 0; i < variant_count; i++)
        job.tallies[i] = tally_new(variants[i].rules->metric_count);
    return job;
}

void job_free(Job *job) {
    for (int i = 0; i < job->variant_count; i++)
        tally_free(&job->tallies[i]);
    free(job->tallies);
    *job = (Job){0};
}
