#include "analysis/series.h"

#include "analysis/learning.h"

#include <stdlib.h>
#include <string.h>

enum { WINDOW = 128, GAMES_LOGGED_AT_ONCE = 4096 };

typedef struct {
    Result result;
    Job job;
    Watch watch;   // for a timeline
    double learnt; // the share of the point's work that went into that
    uint64_t look; // the count of games at which to decide whether to go on
    bool settled;
    void *draft;
    Text packed;
} Entry;

typedef struct {
    Runner *runner;
    const Series *series;
    const Consumer *consumer;
    double z;
    GameResult *log; // only for a consumer that wants every game
    Entry *window[WINDOW];
    int count;
    size_t next_scenario, next_point;
    double points, delivered;
    uint64_t games_delivered; // in the results so far
} SeriesState;

static bool more_to_come(const SeriesState *play) {
    return play->next_scenario < play->series->count;
}

static Estimate wins_so_far(const SeriesState *play, const Entry *entry) {
    return wilson(entry->job.tallies->outcomes.games[WIN_A], entry->job.played, play->z);
}

static void decide(const SeriesState *play, Entry *entry) {
    if (entry->settled || entry->job.played < entry->look)
        return;
    Effort effort = entry->result.scenario->effort;
    bool precise = effort.precision > 0 && half_width(wins_so_far(play, entry)) <= effort.precision;
    entry->settled = precise || entry->job.played == effort.games;
    entry->result.stopped_by = precise ? STOPPED_BY_PRECISION : STOPPED_BY_GAMES;
    entry->look = next_look(effort, entry->job.played);
}

static void begin_watch(const SeriesState *play, Entry *entry) {
    const Scenario *scenario = entry->result.scenario;
    uint64_t games = games_for_learning(scenario->effort, play->z);
    entry->learnt = (double)games / (double)(games + most_games_needed(scenario->effort, play->z));
    entry->watch.asked = play->series->asked[play->next_scenario];
    entry->watch.forecast = learn_forecast(play->runner, &entry->result.settings, scenario->seed,
                                           games, play->delivered / play->points,
                                           (play->delivered + entry->learnt) / play->points);
    entry->watch.standings = standings_of(&entry->watch.forecast, play->z);
    job_follow(&entry->job, &entry->watch);
}

static void fill_window(SeriesState *play) {
    while (play->count < (play->log || play->series->asked ? 1 : WINDOW) && more_to_come(play)) {
        const Scenario *scenario = &play->series->scenarios[play->next_scenario];
        Entry *entry = play->window[play->count++] = allocate(1, sizeof *entry);
        entry->result = result_new(scenario, play->next_point, play->series->confidence);
        entry->job = job_new(&entry->result.settings, 1, scenario->seed, 0);
        if (play->series->asked)
            begin_watch(play, entry);
        runner_begin_job(play->runner, &entry->job, scenario->effort.games);
        entry->look = pending_look(scenario->effort, entry->job.played);
        decide(play, entry);
        if (++play->next_point == grid_size(&scenario->vary)) {
            play->next_scenario++;
            play->next_point = 0;
        }
    }
}

static double share_played(const SeriesState *play, const Entry *entry) {
    if (entry->settled)
        return 1;
    double share = share_of_effort(entry->result.scenario->effort, entry->job.played,
                                   half_width(wins_so_far(play, entry)));
    return entry->learnt + (1 - entry->learnt) * share;
}

static void play_round(SeriesState *play) {
    Job *jobs[WINDOW];
    int count = 0;
    for (int i = 0; i < play->count; i++) {
        Entry *entry = play->window[i];
        if (entry->settled)
            continue;
        Job *job = jobs[count++] = &entry->job;
        job->goal =
            least_u64(entry->look, play->log ? job->played + GAMES_LOGGED_AT_ONCE : entry->look);
        job->log = play->log;
        job->log_start = job->played + 1;
    }
    if (count > 0)
        runner_round(play->runner, jobs, count);

    double done = play->delivered;
    for (int i = 0; i < play->count; i++) {
        decide(play, play->window[i]);
        done += share_played(play, play->window[i]);
    }
    if (!play->series->minor)
        runner_forecast(play->runner, done / play->points);
}

static bool deliver_games(const SeriesState *play) {
    const Entry *first = play->window[0];
    return !play->log ||
           play->consumer->games(play->consumer->owner, &first->result, first->job.log_start,
                                 play->log, first->job.played + 1 - first->job.log_start);
}

static void conclude(void *context, int index) {
    const SeriesState *play = context;
    Entry *entry = play->window[index];
    result_summarise(&entry->result, entry->job.tallies);
    if (play->series->asked)
        entry->result.timeline = timeline_new(&entry->job.courses, &entry->job.tallies->outcomes,
                                              play->series->confidence);
    entry->packed = runner_pack_job(play->runner, &entry->job);
    job_free(&entry->job);
    if (play->consumer->draft)
        entry->draft = play->consumer->draft(play->consumer->owner, &entry->result);
}

static void drop_entries(SeriesState *play, int count) {
    for (int i = 0; i < count; i++) {
        job_free(&play->window[i]->job);
        watch_free(&play->window[i]->watch);
        result_free(&play->window[i]->result);
        free(play->window[i]);
    }
    play->count -= count;
    memmove(play->window, play->window + count, (size_t)play->count * sizeof(Entry *));
}

static bool deliver(SeriesState *play, int count) {
    runner_share(play->runner, count, conclude, play);
    for (int i = 0; i < count; i++)
        runner_end_packed_job(play->runner, &play->window[i]->packed);
    bool wanted = true;
    for (int i = 0; i < count; i++) {
        const Entry *entry = play->window[i];
        wanted &= play->consumer->deliver(play->consumer->owner, &entry->result, entry->draft);
        play->games_delivered += entry->result.summary.games;
    }
    drop_entries(play, count);
    play->delivered += count;
    return wanted;
}

static int settled_at_front(const SeriesState *play) {
    int count = 0;
    while (count < play->count && play->window[count]->settled)
        count++;
    return count;
}

// Returns how many results have games to report.
static int mark_interrupted(SeriesState *play) {
    int count = 0;
    while (count < play->count && play->window[count]->job.played > 0)
        count++;
    bool marked = false;
    for (int i = 0; i < count; i++) {
        if (!play->window[i]->settled || (i == count - 1 && !marked)) {
            play->window[i]->result.stopped_by = STOPPED_BY_INTERRUPT;
            marked = true;
        }
    }
    return count;
}

bool series_replay(Runner *runner, const Result *result, uint64_t after, uint64_t last,
                   const Consumer *consumer) {
    SCOPED(job_free)
    Job job = result->mixture.count ? job_of_mixture(&result->mixture, result->scenario->seed, 0)
                                    : job_new(&result->settings, 1, result->scenario->seed, 0);
    SCOPED(free_pointer) GameResult *log = allocate(GAMES_LOGGED_AT_ONCE, sizeof *log);
    job.log = log;
    job.played = after;
    Result so_far = *result;
    bool going = true;
    while (going && job.played < last) {
        job.log_start = job.played + 1;
        job.goal = least_u64(job.played + GAMES_LOGGED_AT_ONCE, last);
        runner_round(runner, (Job *[]){&job}, 1);
        so_far.stopped_by = runner_stopped(runner) ? STOPPED_BY_INTERRUPT : STOPPED_BY_GAMES;
        going = consumer->games(consumer->owner, &so_far, job.log_start, log,
                                job.played + 1 - job.log_start) &&
                result_complete(&so_far);
    }
    return going;
}

// Saved progress has tallies, not games. Returns whether the consumer now has the games too.
static bool catch_up(const SeriesState *play) {
    Entry *entry = play->window[0];
    if (!play->log || entry->job.log_start > 0)
        return true;
    entry->job.log_start = entry->job.played + 1;
    uint64_t held = play->consumer->games_held;
    held -= least_u64(held, play->games_delivered);
    return held >= entry->job.played ||
           series_replay(play->runner, &entry->result, held, entry->job.played, play->consumer);
}

static bool play_to_end(SeriesState *play) {
    for (fill_window(play); play->count > 0; fill_window(play)) {
        if (!catch_up(play)) {
            deliver(play, mark_interrupted(play));
            return false;
        }
        play_round(play);
        int ready = settled_at_front(play);
        bool last = ready == play->count && !more_to_come(play);
        bool interrupted = runner_stopped(play->runner) && !last;
        if (interrupted)
            ready = mark_interrupted(play);
        bool wanted = deliver_games(play) && deliver(play, ready);
        if (interrupted || !wanted)
            return last;
    }
    return true;
}

bool series_play(Runner *runner, const Series *series, const Consumer *consumer) {
    SeriesState play = {.runner = runner,
                        .series = series,
                        .consumer = consumer,
                        .z = normal_critical(series->confidence),
                        .log = consumer->games ? allocate(GAMES_LOGGED_AT_ONCE, sizeof(GameResult))
                                               : NULL};
    for (size_t i = 0; i < series->count; i++)
        play.points += (double)grid_size(&series->scenarios[i].vary);
    bool whole = play_to_end(&play);
    drop_entries(&play, play.count);
    free(play.log);
    return whole;
}

typedef struct {
    Result *results;
    size_t count;
} Collection;

static bool keep(void *owner, const Result *result, void *draft) {
    (void)draft;
    Collection *collection = owner;
    Result *kept = &collection->results[collection->count++];
    *kept = *result;
    kept->settings = settings_copy(&result->settings);
    kept->summary = summary_copy(&result->summary);
    return true;
}

Result *series_collect(Runner *runner, const Scenario *scenario, double confidence, size_t *count) {
    Collection collection = {allocate(grid_size(&scenario->vary), sizeof(Result)), 0};
    series_play(runner, &(Series){scenario, 1, confidence, .minor = true},
                &(Consumer){.deliver = keep, .owner = &collection});
    *count = collection.count;
    return collection.results;
}
