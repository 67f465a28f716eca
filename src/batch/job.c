#include "batch/job.h"

#include "stats/packing.h"

#include <stdlib.h>

Job job_new(const Settings *variants, int variant_count, uint64_t seed, uint64_t goal) {
    Job job = {.variants = variants,
               .variant_count = variant_count,
               .share_count = 1,
               .seed = seed,
               .goal = goal};
    job.tallies = allocate((size_t)variant_count, sizeof *job.tallies);
    for (int i = 0; i < variant_count; i++)
        job.tallies[i] = tally_new(variants[i].rules->metric_count);
    return job;
}

Job job_of_mixture(const Mixture *mixture, uint64_t seed, uint64_t goal) {
    Job job = job_new(mixture->settings, mixture->settings_count / mixture->count, seed, goal);
    job.shares = mixture->shares;
    job.share_count = mixture->count;
    return job;
}

void job_follow(Job *job, const Watch *watch) {
    job->courses = course_tally_new(watch, job->variants->rules->gauge_count);
}

void job_free(Job *job) {
    course_tally_free(&job->courses);
    for (int i = 0; i < job->variant_count; i++)
        tally_free(&job->tallies[i]);
    free(job->tallies);
    free(job->bad_game);
    *job = (Job){0};
}

void job_note_bad_game(Job *job, const BadGame *bad) {
    job->goal = job->played;
    if (!job->bad_game)
        job->bad_game = duplicate(bad, sizeof *bad);
    else if (bad->game < job->bad_game->game)
        *job->bad_game = *bad;
}

Text job_pack(const Job *job) {
    Text bytes = {0};
    for (int i = 0; i < job->variant_count; i++)
        pack_tally(&bytes, &job->tallies[i]);
    if (job->courses.watch)
        pack_course_tally(&bytes, &job->courses);
    return bytes;
}

bool job_unpack(Unpacker *unpacker, Job *job, uint64_t last) {
    SCOPED(job_free) Job part = job_new(job->variants, job->variant_count, job->seed, 0);
    bool sound = true;
    for (int i = 0; sound && i < part.variant_count; i++) {
        Tally *tally = &part.tallies[i];
        sound = unpack_tally(unpacker, tally) && tally_games(tally) == tally_games(part.tallies);
        for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
            sound &= tally->agreed.games[outcome] <= part.tallies->outcomes.games[outcome];
    }
    job_follow(&part, job->courses.watch);
    if (sound && job->courses.watch)
        sound = unpack_course_tally(unpacker, &part.courses, &part.tallies->outcomes);
    uint64_t games = tally_games(part.tallies);
    sound &= unpacker_left(unpacker) == 0 && job->played + games <= last;
    for (int i = 0; sound && i < part.variant_count; i++)
        tally_absorb(&job->tallies[i], &part.tallies[i]);
    if (sound)
        course_tally_absorb(&job->courses, &part.courses);
    job->played += sound ? games : 0;
    return sound;
}
