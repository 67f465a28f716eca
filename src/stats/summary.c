#include "stats/summary.h"

#include <math.h>
#include <stdlib.h>

// With fewer games than this away from its commonest value, nothing shows how far a metric can go.
enum { FEWEST_VARIED_GAMES = 10 };

int32_t value_at_rank(const MetricSummary *metric, uint64_t rank) {
    uint64_t passed = 0;
    for (size_t i = 0; i < metric->bin_count; i++) {
        passed += counts_total(&metric->bins[i].counts);
        if (passed >= rank)
            return metric->bins[i].value;
    }
    return metric->bins[metric->bin_count - 1].value;
}

// The least value that at least this share of the games did not exceed.
static int32_t percentile(const MetricSummary *metric, uint64_t games, uint64_t percent) {
    return value_at_rank(metric, (games * percent + 99) / 100);
}

static double standard_deviation(const MetricSummary *metric, double mean, uint64_t games) {
    double squares = 0;
    for (size_t i = 0; i < metric->bin_count; i++) {
        double distance = metric->bins[i].value - mean;
        squares += distance * distance * (double)counts_total(&metric->bins[i].counts);
    }
    return games > 1 ? sqrt(squares / (double)(games - 1)) : NAN;
}

static bool varies_enough(const MetricSummary *metric, uint64_t games) {
    FOR_EACH (bin, metric->bins, metric->bin_count)
        if (games - counts_total(&bin->counts) < FEWEST_VARIED_GAMES)
            return false;
    return true;
}

// The mean of `count` of the metric's games.
static Estimate estimate_mean(const MetricSummary *metric, uint64_t count, double mean, double sd,
                              double confidence) {
    if (!metric->varies_enough)
        return without_interval(mean);
    Estimate estimate =
        mean_interval((Sample){count, mean, sd, metric->min, metric->max}, confidence);
    if (estimate.low < 0 && metric->min >= 0)
        estimate.low = 0; // it is taken for a count
    return estimate;
}

static MetricSummary summarise_metric(const Histogram *histogram, const Summary *summary) {
    MetricSummary metric = {0};
    metric.bins = histogram_bins(histogram, &metric.bin_count);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        Int128 sum = 0;
        for (size_t i = 0; i < metric.bin_count; i++)
            sum += (Int128)metric.bins[i].counts.games[outcome] * metric.bins[i].value;
        uint64_t games = summary->outcomes.games[outcome];
        metric.mean_given[outcome] = games ? (double)sum / (double)games : NAN;
        metric.sum += sum;
    }
    double mean = (double)metric.sum / (double)summary->games;
    metric.sd = standard_deviation(&metric, mean, summary->games);
    metric.min = metric.bins[0].value;
    metric.p5 = percentile(&metric, summary->games, 5);
    metric.median = percentile(&metric, summary->games, 50);
    metric.p95 = percentile(&metric, summary->games, 95);
    metric.max = metric.bins[metric.bin_count - 1].value;
    metric.varies_enough = varies_enough(&metric, summary->games);
    metric.mean = estimate_mean(&metric, summary->games, mean, metric.sd, summary->confidence);
    return metric;
}

Summary summarise_outcomes(const Counts *outcomes, double confidence) {
    Summary summary = {
        .games = counts_total(outcomes), .confidence = confidence, .outcomes = *outcomes};
    double z = normal_critical(confidence);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        summary.rates[outcome] = wilson(outcomes->games[outcome], summary.games, z);
    return summary;
}

Summary summarise(const Tally *tally, double confidence) {
    Summary summary = summarise_outcomes(&tally->outcomes, confidence);
    summary.metric_count = tally->metric_count;
    summary.metrics = allocate((size_t)tally->metric_count, sizeof(MetricSummary));
    for (int i = 0; i < tally->metric_count; i++)
        summary.metrics[i] = summarise_metric(&tally->metrics[i].histogram, &summary);
    return summary;
}

void summary_take_as_rate(Summary *summary, int metric) {
    MetricSummary *rate = &summary->metrics[metric];
    rate->is_rate = rate->varies_enough = true;
    rate->mean = wilson((uint64_t)rate->sum, summary->games, normal_critical(summary->confidence));
}

Estimate mean_under(const Summary *summary, int metric, Outcome outcome) {
    const MetricSummary *all = &summary->metrics[metric];
    uint64_t games = summary->outcomes.games[outcome];
    double mean = all->mean_given[outcome], squares = 0;
    if (all->is_rate && games > 0)
        return wilson(all->max ? all->bins[all->bin_count - 1].counts.games[outcome] : 0, games,
                      normal_critical(summary->confidence));
    if (games < 2)
        return without_interval(mean);
    FOR_EACH (bin, all->bins, all->bin_count)
        squares += (bin->value - mean) * (bin->value - mean) * (double)bin->counts.games[outcome];
    return estimate_mean(all, games, mean, sqrt(squares / (double)(games - 1)),
                         summary->confidence);
}

Summary summary_copy(const Summary *summary) {
    Summary copy = *summary;
    copy.metrics =
        duplicate(summary->metrics, (size_t)summary->metric_count * sizeof(MetricSummary));
    FOR_EACH (metric, copy.metrics, copy.metric_count)
        metric->bins = duplicate(metric->bins, metric->bin_count * sizeof(Bin));
    return copy;
}

void summary_free(Summary *summary) {
    for (int i = 0; i < summary->metric_count; i++)
        free(summary->metrics[i].bins);
    free(summary->metrics);
    *summary = (Summary){0};
}
