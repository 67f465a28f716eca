#include "batch/runner.h"

#include "batch/cluster.h"

#include <stdlib.h>

// Each different value of a metric takes memory.
enum { MOST_DIFFERENT_VALUES = 1000000 };

struct Runner {
    Team *team;
    RunnerHooks hooks;
    uint64_t games;
};

Runner *runner_new(int threads, RunnerHooks hooks) {
    return duplicate(&(Runner){team_new(threads, hooks.stop), hooks, 0}, sizeof(Runner));
}

void runner_free(Runner *runner) {
    team_free(runner->team);
    free(runner);
}

bool runner_stopped(const Runner *runner) {
    return team_stopped(runner->team);
}

// The journal, unless an interrupt has ended its work.
static Journal *journal_of(const Runner *runner) {
    if (runner->hooks.journal && runner_stopped(runner))
        journal_freeze(runner->hooks.journal);
    return runner->hooks.journal;
}

void runner_begin_job(Runner *runner, Job *job, uint64_t last) {
    if (journal_of(runner))
        journal_begin_job(runner->hooks.journal, job, last);
}

Text runner_pack_job(const Runner *runner, const Job *job) {
    return runner->hooks.journal ? job_pack(job) : (Text){0};
}

void runner_end_packed_job(Runner *runner, Text *packed) {
    if (journal_of(runner))
        journal_end_job(runner->hooks.journal, packed);
    text_free(packed);
}

void runner_end_job(Runner *runner, const Job *job) {
    Text packed = runner_pack_job(runner, job);
    runner_end_packed_job(runner, &packed);
}

static uint64_t games_in(Job *const *jobs, int count) {
    uint64_t games = 0;
    for (int i = 0; i < count; i++)
        games += jobs[i]->played * (uint64_t)jobs[i]->variant_count;
    return games;
}

static void refuse_scattered_metrics(Job *job) {
    for (int variant = 0; variant < job->variant_count && !job->bad_game; variant++) {
        const Tally *tally = &job->tallies[variant];
        size_t values = 0;
        int widest = 0;
        for (int i = 0; i < tally->metric_count; i++) {
            values += tally->metrics[i].histogram.large_used;
            if (tally->metrics[i].histogram.large_used >
                tally->metrics[widest].histogram.large_used)
                widest = i;
        }
        if (values <= MOST_DIFFERENT_VALUES || !job->variants[variant].rules->file)
            continue;
        ShortText reason = shortf("%s and the other metrics have taken over %s different values. "
                                  "Count it in larger units.",
                                  job->variants[variant].rules->metrics[widest].name,
                                  with_commas(MOST_DIFFERENT_VALUES).text);
        job_note_bad_game(job, &(BadGame){0, variant, mistake_at(0, reason.text)});
    }
}

// Returns how many of the jobs come before any that has met a mistake.
static int hold_back_bad_jobs(Runner *runner, Job *const *jobs, int count) {
    int sound = count;
    for (int i = count - 1; i >= 0; i--) {
        refuse_scattered_metrics(jobs[i]);
        if (!jobs[i]->bad_game)
            continue;
        sound = i;
        jobs[i]->goal = jobs[i]->bad_game->game ? jobs[i]->bad_game->game : 1;
        jobs[i]->played = jobs[i]->goal - 1;
        if (runner->hooks.journal)
            journal_freeze(runner->hooks.journal);
    }
    return sound;
}

// The first job always gains games, so that an interrupted task has something to report.
void runner_round(Runner *runner, Job *const *jobs, int count) {
    uint64_t games_before = games_in(jobs, count), first_before = jobs[0]->played;
    int sound = hold_back_bad_jobs(runner, jobs, count);
    do {
        if (sound == 0)
            runner->hooks.give_up(runner->hooks.owner, jobs[0]);
        cluster_round(runner->team, jobs, sound);
        sound = hold_back_bad_jobs(runner, jobs, count);
    } while (jobs[0]->played <= first_before && !job_done(jobs[0]));
    if (sound < count && runner_stopped(runner))
        runner->hooks.give_up(runner->hooks.owner, jobs[sound]);
    runner->games += games_in(jobs, count) - games_before;
    if (runner->hooks.journal)
        journal_save(runner->hooks.journal, runner_stopped(runner));
    if (runner->hooks.tick)
        runner->hooks.tick(runner->hooks.owner, runner->games);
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
    team_share(runner->team, count, work, context);
}

void runner_forecast(Runner *runner, double done) {
    if (runner->hooks.forecast)
        runner->hooks.forecast(runner->hooks.owner, done);
}

uint64_t runner_games(const Runner *runner) {
    return runner->games;
}

int runner_threads(const Runner *runner) {
    return team_most_at_once(runner->team);
}
