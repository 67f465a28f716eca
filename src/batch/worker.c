#include "batch/worker.h"

#include "rules/counts.h"

#include <string.h>

enum { BYTES_OF_ALL_BACKLOGS = 32 << 20 };

static void prepare(Worker *worker, const Job *job, Cache *cache) {
    size_t count = (size_t)job->variant_count * (size_t)job->share_count;
    arena_free(&worker->memory);
    worker->prepared_for = job->id;
    worker->prepared = arena_allocate(&worker->memory, count, sizeof(void *));
    worker->plays = arena_allocate(&worker->memory, count, sizeof(PlayGame *));
    worker->tallies = arena_allocate(&worker->memory, count, sizeof(Tally));
    PrepareContext context = {&worker->memory, cache, &worker->thread_cache, job->variant_count};
    worker->variants = arena_allocate(&worker->memory, count, sizeof(Settings));
    for (size_t i = 0; i < count; i++) {
        const RuleSet *rules = job->variants[i].rules;
        void *values = arena_allocate(&worker->memory, 1, rules->params_size);
        worker->variants[i] =
            (Settings){rules, memcpy(values, job->variants[i].values, rules->params_size)};
        worker->prepared[i] = rules->prepare(&worker->variants[i], context);
        worker->plays[i] = batch_play_of(rules);
    }
}

// The thread's cache is emptied as soon as a job adds to it, so that it never holds two jobs'
// worth.
static void move_on(Worker *worker, const Job *job, Cache *cache) {
    if (worker->cached_for != original_rules(job->variants->rules))
        cache_clear(&worker->thread_cache);
    worker->cached_for = original_rules(job->variants->rules);
    size_t old_size = worker->thread_cache.memory.total;
    prepare(worker, job, cache);
    if (old_size > 0 && worker->thread_cache.memory.total > old_size) {
        cache_clear(&worker->thread_cache);
        prepare(worker, job, cache);
    }
}

// A count may stand at another place among the rival's metrics.
static void pair_counts(Tally *tally, const RuleSet *rules, const RuleSet *rival) {
    for (int i = first_count(rules); i < rules->metric_count; i++)
        tally->metrics[i].rivals_metric = greatest(count_named(rival, rules->metrics[i].name), 0);
}

void worker_begin(Worker *worker, const Job *job, Cache *cache) {
    size_t count = (size_t)job->variant_count;
    if (worker->prepared_for != job->id)
        move_on(worker, job, cache);
    for (size_t i = 0; i < count; i++) {
        worker->tallies[i] = tally_new(job->variants[i].rules->metric_count);
        pair_counts(&worker->tallies[i], job->variants[i * (size_t)job->share_count].rules,
                    job->variants->rules);
    }
    int gauge_count = job->variants->rules->gauge_count;
    worker->courses = course_tally_new(job->courses.watch, gauge_count);
    if (worker->course.gauge_count != gauge_count) {
        course_free(&worker->course);
        backlog_free(&worker->backlog);
    }
    worker->course.gauge_count = gauge_count;
    worker->backlog.most_bytes = BYTES_OF_ALL_BACKLOGS / (size_t)threads_at_work();
}

static inline bool play_variant(Worker *worker, const Job *job, int variant, uint64_t game,
                                GameResult *result) {
    Rng rng = rng_for_game(job->seed, game);
    int which = variant;
    if (UNLIKELY(job->share_count > 1))
        which = variant * job->share_count + share_for_game(job->shares, job->share_count, game);
    worker->plays[which](worker->prepared[which], &rng, NULL, result);
    if (UNLIKELY(result->mistake)) {
        worker->bad_game = (BadGame){game, which, *result->mistake};
        return false;
    }
    tally_add(&worker->tallies[variant], result);
    return true;
}

static inline void add_course(Worker *worker, Job *job, RowLocks *rows, Outcome outcome,
                              uint64_t game) {
    if (!counts_as_long(worker->courses.watch, &worker->backlog, &worker->course))
        course_tally_add(&worker->courses, &worker->course, outcome, game);
    else if (!course_tally_begin_long(&worker->courses, &worker->backlog, &worker->course, outcome))
        fill_shared_rows(&job->courses, rows, &worker->backlog);
}

bool worker_play(Worker *worker, Job *shared_job, RowLocks *rows, uint64_t first, uint64_t count) {
    // A copy, since other threads keep writing to the shared job's cache line.
    const Job job = {.variants = worker->variants,
                     .variant_count = shared_job->variant_count,
                     .shares = shared_job->shares,
                     .share_count = shared_job->share_count,
                     .seed = shared_job->seed,
                     .log = shared_job->log,
                     .log_start = shared_job->log_start};
    bool is_watched = worker->courses.watch != NULL;
    GameResult rival = {.course = is_watched ? &worker->course : NULL}, other = {0};
    for (uint64_t game = first; game < first + count; game++) {
        if (is_watched)
            course_begin(rival.course);
        if (!play_variant(worker, &job, 0, game, &rival))
            return false;
        if (is_watched)
            add_course(worker, shared_job, rows, rival.outcome, game);
        if (job.log)
            job.log[game - job.log_start] = rival;
        for (int variant = 1; variant < job.variant_count; variant++) {
            if (!play_variant(worker, &job, variant, game, &other))
                return false;
            tally_add_difference(&worker->tallies[variant], &other, &rival);
        }
    }
    return true;
}

void worker_settle(Worker *worker, Job *job, RowLocks *rows) {
    if (!worker->courses.watch)
        return;
    fill_shared_rows(&job->courses, rows, &worker->backlog);
    course_tally_settle(&worker->courses);
}

void worker_end(Worker *worker, Job *job, RowLocks *rows) {
    for (int i = 0; i < job->variant_count; i++)
        tally_absorb(&job->tallies[i], &worker->tallies[i]);
    if (!worker->courses.watch)
        return;
    lock_all_rows(rows);
    course_tally_absorb(&job->courses, &worker->courses);
    unlock_all_rows(rows);
}

void worker_free(Worker *worker) {
    course_free(&worker->course);
    backlog_free(&worker->backlog);
    arena_free(&worker->memory);
    cache_clear(&worker->thread_cache);
    *worker = (Worker){0};
}

GameResult follow_one_game(const Settings *settings, uint64_t seed, uint64_t game,
                           const Narrator *narrator, Course *course) {
    SCOPED(cache_clear) Cache cache = {0};
    void *prepared =
        settings->rules->prepare(settings, (PrepareContext){&cache.memory, &cache, &cache, 1});
    GameResult result = {.course = course};
    if (course)
        course_begin(course);
    Rng rng = rng_for_game(seed, game);
    settings->rules->play(prepared, &rng, narrator, &result);
    static _Thread_local Mistake mistake;
    if (result.mistake) {
        mistake = *result.mistake;
        result.mistake = &mistake;
    }
    return result;
}

void sketch_table(const Settings *settings, const Narrator *narrator) {
    if (!settings->rules->sketch)
        return;
    SCOPED(cache_clear) Cache cache = {0};
    void *prepared =
        settings->rules->prepare(settings, (PrepareContext){&cache.memory, &cache, &cache, 1});
    settings->rules->sketch(prepared, narrator);
}
