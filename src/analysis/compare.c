#include "analysis/compare.h"

#include "rules/counts.h"

#include <math.h>
#include <string.h>

// A thing happened in `both` games of a pair, in the variant's alone, or in the rival's alone.
static Estimate rate_difference(uint64_t games, uint64_t both, uint64_t gained, uint64_t lost,
                                double z) {
    uint64_t unchanged = games - gained - lost;
    Estimate paired = newcombe((Pairs){both, gained, lost, unchanged - both}, z);
    // That is too narrow when only a few games differ, so it also spans the same interval for the
    // share gained less the share lost. With many, the two agree.
    Estimate changed = newcombe((Pairs){0, gained, lost, unchanged}, z);
    return (Estimate){paired.value, fmin(paired.low, changed.low), fmax(paired.high, changed.high)};
}

Estimate outcome_difference(const Tally *rival, const Tally *variant, Outcome outcome, double z) {
    uint64_t both = variant->agreed.games[outcome];
    return rate_difference(tally_games(rival), both, variant->outcomes.games[outcome] - both,
                           rival->outcomes.games[outcome] - both, z);
}

static double widest_difference(const Job *job, double z) {
    if (job->variant_count == 1)
        return half_width(wilson(job->tallies->outcomes.games[WIN_A], job->played, z));
    double widest = 0;
    for (int variant = 1; variant < job->variant_count; variant++)
        widest = fmax(
            widest, half_width(outcome_difference(job->tallies, &job->tallies[variant], WIN_A, z)));
    return widest;
}

StoppedBy rivals_stopped_by(const Job *job, Effort effort, double z) {
    if (job_done(job) && effort.precision > 0 && widest_difference(job, z) <= effort.precision)
        return STOPPED_BY_PRECISION;
    return job->played == effort.games ? STOPPED_BY_GAMES : STOPPED_BY_INTERRUPT;
}

static double share_played(const Job *job, Effort effort, double z) {
    if (rivals_stopped_by(job, effort, z) != STOPPED_BY_INTERRUPT)
        return 1;
    return job->played ? share_of_effort(effort, job->played, widest_difference(job, z)) : 0;
}

void play_rivals(Runner *runner, Job *jobs, int count, Effort effort, double z, double share) {
    SCOPED(free_pointer) Job **running = allocate((size_t)count, sizeof(Job *));
    FOR_EACH (job, jobs, count) {
        runner_begin_job(runner, job, effort.games);
        job->goal = pending_look(effort, job->played);
    }
    // One round is played even after an interrupt, so that there is something to report.
    for (bool first = true; first || !runner_stopped(runner); first = false) {
        int left = 0;
        double done = 0;
        FOR_EACH (job, jobs, count) {
            done += share_played(job, effort, z) / count;
            if (rivals_stopped_by(job, effort, z) != STOPPED_BY_INTERRUPT)
                continue;
            job->goal = next_look(effort, job->played);
            running[left++] = job;
        }
        if (share > 0)
            runner_forecast(runner, share * done);
        if (left == 0)
            break;
        runner_round(runner, running, left);
    }
    for (int i = 0; i < count; i++)
        runner_end_job(runner, &jobs[i]);
}

// The mean of the games' differences. However alike the pairs have been, the dice can part, and one
// variant then give its least where the other gives its most.
static Estimate metric_difference(const Comparison *comparison, const Tally *tally,
                                  const int *places) {
    const Summary *summary = &comparison->results[0].summary;
    const MetricSummary *first = &summary->metrics[places[0]];
    const MetricSummary *second = &comparison->results[1].summary.metrics[places[1]];
    Uint128 squared_differences = tally->metrics[places[1]].squared_differences;
    if (first->is_rate) { // each pair that differs has added 1 to those
        uint64_t before = (uint64_t)first->sum, after = (uint64_t)second->sum;
        uint64_t both = (before + after - (uint64_t)squared_differences) / 2;
        return rate_difference(summary->games, both, after - both, before - both,
                               normal_critical(summary->confidence));
    }
    double n = (double)summary->games, mean = (double)(second->sum - first->sum) / n;
    if (!first->varies_enough && !second->varies_enough)
        return without_interval(mean);
    double squares = (double)squared_differences - n * mean * mean;
    return mean_interval((Sample){summary->games, mean, sqrt(fmax(squares, 0) / (n - 1)),
                                  second->min - first->max, second->max - first->min},
                         summary->confidence);
}

// The first ones, as far as they have the same names.
static int metrics_in_common(const RuleSet *first, const RuleSet *second) {
    int count = COMMON_METRICS;
    bool related = (first->like ? first->like : first) == (second->like ? second->like : second) ||
                   (first->is_users && second->is_users);
    while (related && count < least(first->metric_count, second->metric_count) &&
           strcmp(first->metrics[count].name, second->metrics[count].name) == 0)
        count++;
    return count;
}

static void pair_metrics(Comparison *comparison, const RuleSet *first, const RuleSet *second) {
    int common = metrics_in_common(original_rules(first), original_rules(second));
    for (int metric = 0; metric < first->metric_count; metric++) {
        int other = is_count(first, metric) ? count_named(second, first->metrics[metric].name)
                    : metric < common       ? metric
                                            : -1;
        if (other < 0)
            continue;
        comparison->places[comparison->metric_count][0] = metric;
        comparison->places[comparison->metric_count++][1] = other;
    }
}

Comparison compare(Runner *runner, const Scenario *first, const Scenario *second,
                   double confidence) {
    Comparison comparison = {
        .results = {result_new(first, 0, confidence), result_new(second, 0, confidence)}};
    Settings variants[] = {comparison.results[0].settings, comparison.results[1].settings};
    SCOPED(job_free) Job job = job_new(variants, 2, first->seed, 0);
    double z = normal_critical(confidence);
    play_rivals(runner, &job, 1, first->effort, z, 1);

    for (int i = 0; i < 2; i++) {
        result_summarise(&comparison.results[i], &job.tallies[i]);
        comparison.results[i].stopped_by = rivals_stopped_by(&job, first->effort, z);
    }
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        comparison.outcomes[outcome] = outcome_difference(job.tallies, job.tallies + 1, outcome, z);
    pair_metrics(&comparison, first->settings.rules, second->settings.rules);
    for (int metric = 0; metric < comparison.metric_count; metric++)
        comparison.metrics[metric] =
            metric_difference(&comparison, job.tallies + 1, comparison.places[metric]);
    comparison.changed = job.played - counts_total(&job.tallies[1].agreed);
    return comparison;
}

void comparison_free(Comparison *comparison) {
    result_free(&comparison->results[0]);
    result_free(&comparison->results[1]);
}

int measure_count(const Comparison *comparison) {
    return OUTCOME_COUNT + comparison->metric_count;
}

Measure measure_at(const Comparison *comparison, int index, int variant) {
    if (index < OUTCOME_COUNT)
        return (Measure){.of_outcome = true, .index = index};
    return measure_of_metric(comparison->results[variant].settings.rules,
                             comparison->places[index - OUTCOME_COUNT][variant]);
}

Estimate difference_at(const Comparison *comparison, int index) {
    return index < OUTCOME_COUNT ? comparison->outcomes[index]
                                 : comparison->metrics[index - OUTCOME_COUNT];
}
