#include "batch/worker.h"

#include <string.h>

static void prepare(Worker *worker, const Job *job, Shelf *shelf) {
    size_t count = (size_t)job->variant_count;
    arena_free(&worker->memory);
    worker->prepared_for = job->id;
    worker->prepared = arena_allocate(&worker->memory, count, sizeof(void *));
    worker->tallies = arena_allocate(&worker->memory, count, sizeof(Tally));
    Workshop workshop = {&worker->memory, shelf, &worker->notebook};
    worker->variants = arena_allocate(&worker->memory, count, sizeof(Settings));
    for (size_t i = 0; i < count; i++) {
        const RuleSet *rules = job->variants[i].rules;
        void *values = arena_allocate(&worker->memory, 1, rules->params_size);
        worker->variants[i] =
            (Settings){rules, memcpy(values, job->variants[i].values, rules->params_size)};
        worker->prepared[i] = rules->prepare(&worker->variants[i], workshop);
    }
}

// Old notes go as soon as a job needs others, so that a thread never fills two sets.
static void move_on(Worker *worker, const Job *job, Shelf *shelf) {
    if (worker->notes_for != job->variants->rules)
        shelf_clear(&worker->notebook);
    worker->notes_for = job->variants->rules;
    size_t old_notes = worker->notebook.memory.total;
    prepare(worker, job, shelf);
    if (old_notes > 0 && worker->notebook.memory.total > old_notes) {
        shelf_clear(&worker->notebook);
        prepare(worker, job, shelf);
    }
}

void worker_begin(Worker *worker, const Job *job, Shelf *shelf) {
    size_t count = (size_t)job->variant_count;
    if (worker->prepared_for != job->id)
        move_on(worker, job, shelf);
    for (size_t i = 0; i < count; i++)
        worker->tallies[i] = tally_new(job->variants[i].rules->metric_count);
}

ALWAYS_INLINE void play_variant(Worker *worker, const Job *job, int variant, uint64_t game,
                                GameResult *result) {
    Rng rng = rng_for_game(job->seed, game);
    job->variants[variant].rules->play(worker->prepared[variant], &rng, NULL, result);
    tally_add(&worker->tallies[variant], result);
}

void worker_play(Worker *worker, const Job *shared_job, uint64_t first, uint64_t count) {
    // A copy, since other threads keep writing to the shared job's cache line.
    const Job job = {.variants = worker->variants,
                     .variant_count = shared_job->variant_count,
                     .seed = shared_job->seed,
                     .log = shared_job->log,
                     .log_start = shared_job->log_start};
    GameResult rival = {0}, other = {0};
    for (uint64_t game = first; game < first + count; game++) {
        play_variant(worker, &job, 0, game, &rival);
        if (job.log)
            job.log[game - job.log_start] = rival;
        for (int variant = 1; variant < job.variant_count; variant++) {
            play_variant(worker, &job, variant, game, &other);
            tally_add_difference(&worker->tallies[variant], &other, &rival);
        }
    }
}

void worker_end(Worker *worker, Job *job) {
    for (int i = 0; i < job->variant_count; i++)
        tally_absorb(&job->tallies[i], &worker->tallies[i]);
}

void worker_free(Worker *worker) {
    arena_free(&worker->memory);
    shelf_clear(&worker->notebook);
    *worker = (Worker){0};
}

GameResult play_one_game(const Settings *settings, uint64_t seed, uint64_t game,
                         const Narrator *narrator) {
    Shelf shelf = {0};
    void *prepared = settings->rules->prepare(settings, (Workshop){&shelf.memory, &shelf, &shelf});
    GameResult result = {0};
    Rng rng = rng_for_game(seed, game);
    settings->rules->play(prepared, &rng, narrator, &result);
    shelf_clear(&shelf);
    return result;
}

void sketch_table(const Settings *settings, const Narrator *narrator) {
    if (!settings->rules->sketch)
        return;
    Shelf shelf = {0};
    void *prepared = settings->rules->prepare(settings, (Workshop){&shelf.memory, &shelf, &shelf});
    settings->rules->sketch(prepared, narrator);
    shelf_clear(&shelf);
}
