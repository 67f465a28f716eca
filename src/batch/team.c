#include "batch/team.h"

#include "base/clock.h"
#include "batch/threads.h"
#include "batch/worker.h"

#include <stdlib.h>

#define CHUNK_SECONDS 0.0002 // long enough to hide the lock, short enough to end rounds together

enum { LONGEST_CHUNK = 1024, MOST_CACHES = 4, FULL_CACHE = 3 << 20 };

// Each thread has a cache to itself, until so many would take too much memory.
typedef struct {
    Cache cache;
    Lock lock;
    bool full; // it turned a job away, and is cleared before the next round
} SharedCache;

struct Team {
    int threads, most_at_once;
    Worker **workers; // allocated apart, so that no two share a cache line
    SharedCache caches[MOST_CACHES];
    RowLocks rows;
    const atomic_int *stop;
    uint64_t jobs_seen;
};

// What the threads share during a round.
typedef struct {
    Job *const *jobs;
    int count;
    int untouched; // no thread has yet taken up this job or a later one
    double deadline;
} Round;

Team *team_new(int threads, const atomic_int *stop) {
    Team *team = allocate(1, sizeof *team);
    *team = (Team){.threads = threads, .most_at_once = 1, .stop = stop};
    team->workers = allocate((size_t)threads, sizeof(Worker *));
    for (int i = 0; i < threads; i++)
        team->workers[i] = allocate(1, sizeof(Worker));
    for (int i = 0; i < MOST_CACHES; i++)
        LOCK(init, &team->caches[i].lock);
    row_locks_init(&team->rows);
    return team;
}

void team_free(Team *team) {
    for (int i = 0; i < team->threads; i++) {
        worker_free(team->workers[i]);
        free(team->workers[i]);
    }
    for (int i = 0; i < MOST_CACHES; i++) {
        cache_clear(&team->caches[i].cache);
        LOCK(destroy, &team->caches[i].lock);
    }
    row_locks_destroy(&team->rows);
    free(team->workers);
    free(team);
}

bool team_stopped(const Team *team) {
    return team->stop && atomic_load_explicit(team->stop, memory_order_relaxed);
}

// A job of its own if one is left, so that each is prepared once; otherwise one to help with.
static Job *choose_job(Round *round) {
    Job *job = NULL;
    OMP(critical(claim)) {
        while (!job && round->untouched < round->count)
            if (!job_done(round->jobs[round->untouched++]))
                job = round->jobs[round->untouched - 1];
        for (int i = 0; !job && i < round->count; i++)
            if (!job_done(round->jobs[i]))
                job = round->jobs[i];
    }
    return job;
}

// Games are claimed in order and every claim is played, so a job never has a gap.
static uint64_t claim_games(Job *job, uint64_t wanted, uint64_t *first) {
    uint64_t count = 0;
    OMP(critical(claim)) {
        count = least_u64(wanted, job->goal - job->played);
        *first = job->played + 1;
        job->played += count;
    }
    return count;
}

static bool begin_job(SharedCache *shared, Worker *worker, const Job *job) {
    LOCK(set, &shared->lock);
    bool room = worker->prepared_for == job->id || shared->cache.memory.total <= FULL_CACHE;
    if (room)
        worker_begin(worker, job, &shared->cache);
    shared->full |= !room;
    LOCK(unset, &shared->lock);
    return room;
}

static void clear_full_caches(Team *team) {
    for (int i = 0; i < MOST_CACHES; i++) {
        if (!team->caches[i].full)
            continue;
        for (int thread = i; thread < team->threads; thread += MOST_CACHES)
            worker_free(team->workers[thread]);
        cache_clear(&team->caches[i].cache);
        team->caches[i].full = false;
    }
}

// Plays the job in chunks that grow to suit its speed. Returns whether the round goes on.
static bool work_on(Team *team, const Round *round, int thread, Job *job) {
    Worker *worker = team->workers[thread];
    if (!begin_job(&team->caches[thread % MOST_CACHES], worker, job))
        return false;
    bool going = true;
    double before = seconds_now();
    for (uint64_t chunk = 1, first = 0, count = 0;
         going && (count = claim_games(job, chunk, &first)) > 0;) {
        if (!worker_play(worker, job, &team->rows, first, count)) {
            OMP(critical(claim))
            job_note_bad_game(job, &worker->bad_game);
            going = false;
            break;
        }
        double now = seconds_now();
        chunk =
            now - before < CHUNK_SECONDS ? least_u64(4 * chunk, LONGEST_CHUNK) : (chunk + 1) / 2;
        before = now;
        going = now < round->deadline && !team_stopped(team);
    }
    worker_settle(worker, job, &team->rows);
    OMP(critical(add_tallies))
    worker_end(worker, job, &team->rows);
    return going;
}

void team_play(Team *team, Job *const *jobs, int count, double seconds) {
    for (int i = 0; i < count; i++)
        if (jobs[i]->id == 0)
            jobs[i]->id = ++team->jobs_seen;
    Round round = {jobs, count, 0, seconds_now() + seconds};
    OMP(parallel num_threads(team->threads)) {
        int thread = this_thread();
        OMP(critical(claim))
        team->most_at_once = greatest(team->most_at_once, thread + 1);
        for (Job *job = choose_job(&round); job; job = choose_job(&round))
            if (!work_on(team, &round, thread, job))
                break;
    }
    clear_full_caches(team);
}

void team_share(Team *team, int count, void (*work)(void *context, int i), void *context) {
    (void)team; // unused without OpenMP
    OMP(parallel for schedule(dynamic) num_threads(team->threads) if (count > 1))
    for (int i = 0; i < count; i++)
        work(context, i);
}

int team_most_at_once(const Team *team) {
    return team->most_at_once;
}
