#include "batch/runner.h"

#include "base/clock.h"
#include "batch/cluster.h"
#include "batch/threads.h"
#include "batch/worker.h"

#include <stdlib.h>

#define STINT_SECONDS 0.0002 // long enough to hide the lock, short enough to end rounds together

enum { LONGEST_STINT = 1024, MOST_STORES = 4, FULL_CACHE = 3 << 20 };

// Each thread has a cache to itself, until so many would take too much memory.
typedef struct {
    Cache cache;
    Lock lock;
    bool full; // it turned a job away, and is cleared before the next round
} Store;

struct Runner {
    int threads, team;
    Worker **workers; // allocated apart, so that no two share a cache line
    Store stores[MOST_STORES];
    Watch watch;
    uint64_t games, jobs_seen;
};

// What the threads share during a round.
typedef struct {
    Job *const *jobs;
    int count;
    int untouched; // no thread has yet taken up this job or a later one
    double deadline;
} Round;

Runner *runner_new(int threads, Watch watch) {
    Runner *runner = allocate(1, sizeof *runner);
    *runner = (Runner){.threads = threads, .team = 1, .watch = watch};
    runner->workers = allocate((size_t)threads, sizeof(Worker *));
    for (int i = 0; i < threads; i++)
        runner->workers[i] = allocate(1, sizeof(Worker));
    for (int i = 0; i < MOST_STORES; i++)
        LOCK(init, &runner->stores[i].lock);
    return runner;
}

void runner_free(Runner *runner) {
    for (int i = 0; i < runner->threads; i++) {
        worker_free(runner->workers[i]);
        free(runner->workers[i]);
    }
    for (int i = 0; i < MOST_STORES; i++) {
        cache_clear(&runner->stores[i].cache);
        LOCK(destroy, &runner->stores[i].lock);
    }
    free(runner->workers);
    free(runner);
}

bool runner_stopped(const Runner *runner) {
    return runner->watch.stop && atomic_load_explicit(runner->watch.stop, memory_order_relaxed);
}

// The journal, unless an interrupt has ended its work.
static Journal *journal_of(const Runner *runner) {
    if (runner->watch.journal && runner_stopped(runner))
        journal_freeze(runner->watch.journal);
    return runner->watch.journal;
}

void runner_begin_job(Runner *runner, Job *job, uint64_t last) {
    if (journal_of(runner))
        journal_begin_job(runner->watch.journal, job, last);
}

Text runner_pack_job(const Runner *runner, const Job *job) {
    return runner->watch.journal ? job_pack(job) : (Text){0};
}

void runner_end_packed_job(Runner *runner, Text *packed) {
    if (journal_of(runner))
        journal_end_job(runner->watch.journal, packed);
    text_free(packed);
}

void runner_end_job(Runner *runner, const Job *job) {
    Text packed = runner_pack_job(runner, job);
    runner_end_packed_job(runner, &packed);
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

static bool begin_job(Store *store, Worker *worker, const Job *job) {
    LOCK(set, &store->lock);
    bool room = worker->prepared_for == job->id || store->cache.memory.total <= FULL_CACHE;
    if (room)
        worker_begin(worker, job, &store->cache);
    store->full |= !room;
    LOCK(unset, &store->lock);
    return room;
}

static void clear_full_stores(Runner *runner) {
    for (int i = 0; i < MOST_STORES; i++) {
        if (!runner->stores[i].full)
            continue;
        for (int thread = i; thread < runner->threads; thread += MOST_STORES)
            worker_free(runner->workers[thread]);
        cache_clear(&runner->stores[i].cache);
        runner->stores[i].full = false;
    }
}

// Plays the job in stints that grow to suit its speed. Returns whether the round goes on.
static bool work_on(Runner *runner, const Round *round, int thread, Job *job) {
    Worker *worker = runner->workers[thread];
    if (!begin_job(&runner->stores[thread % MOST_STORES], worker, job))
        return false;
    bool going = true;
    double before = seconds_now();
    for (uint64_t stint = 1, first = 0, count = 0;
         going && (count = claim_games(job, stint, &first)) > 0;) {
        worker_play(worker, job, first, count);
        double now = seconds_now();
        stint =
            now - before < STINT_SECONDS ? least_u64(4 * stint, LONGEST_STINT) : (stint + 1) / 2;
        before = now;
        going = now < round->deadline && !runner_stopped(runner);
    }
    OMP(critical(hand_in))
    worker_end(worker, job);
    return going;
}

static uint64_t games_in(Job *const *jobs, int count) {
    uint64_t games = 0;
    for (int i = 0; i < count; i++)
        games += jobs[i]->played * (uint64_t)jobs[i]->variant_count;
    return games;
}

void runner_play_here(Runner *runner, Job *const *jobs, int count, double seconds) {
    for (int i = 0; i < count; i++)
        if (jobs[i]->id == 0)
            jobs[i]->id = ++runner->jobs_seen;
    Round round = {jobs, count, 0, seconds_now() + seconds};
    OMP(parallel num_threads(runner->threads)) {
        int thread = this_thread();
        OMP(critical(claim))
        runner->team = greatest(runner->team, thread + 1);
        for (Job *job = choose_job(&round); job; job = choose_job(&round))
            if (!work_on(runner, &round, thread, job))
                break;
    }
    clear_full_stores(runner);
}

// The first job always gains games, so that an interrupted task has something to report.
void runner_round(Runner *runner, Job *const *jobs, int count) {
    uint64_t games_before = games_in(jobs, count), first_before = jobs[0]->played;
    do {
        cluster_round(runner, jobs, count);
    } while (jobs[0]->played == first_before && !job_done(jobs[0]));
    runner->games += games_in(jobs, count) - games_before;
    if (runner->watch.journal)
        journal_save(runner->watch.journal, runner_stopped(runner));
    if (runner->watch.pulse)
        runner->watch.pulse(runner->watch.owner, runner->games);
}

bool runner_finish(Runner *runner, Job *const *jobs, int count) {
    for (int i = 0; i < count; i++) {
        while (!job_done(jobs[i])) {
            if (runner_stopped(runner))
                return false;
            runner_round(runner, jobs + i, count - i);
        }
    }
    return true;
}

void runner_share(Runner *runner, int count, void (*work)(void *context, int i), void *context) {
    (void)runner; // unused without OpenMP
    OMP(parallel for schedule(dynamic) num_threads(runner->threads) if (count > 1))
    for (int i = 0; i < count; i++)
        work(context, i);
}

void runner_forecast(Runner *runner, double done) {
    if (runner->watch.forecast)
        runner->watch.forecast(runner->watch.owner, done);
}

uint64_t runner_games(const Runner *runner) {
    return runner->games;
}

int runner_team(const Runner *runner) {
    return runner->team;
}
