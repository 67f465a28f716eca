#include "analysis/evidence.h"

#include <math.h>

static void add_bins(Evidence *evidence, const Counts *outcomes, const Bin *bins, size_t count,
                     const Condition *condition) {
    Measure measure = condition->measure;
    evidence->lowest = evidence->counted ? evidence->lowest : INT32_MAX;
    evidence->highest = evidence->counted ? evidence->highest : INT32_MIN;
    evidence->games += counts_total(outcomes);
    evidence->counted +=
        measure.conditional ? outcomes->games[measure.given] : counts_total(outcomes);
    if (measure.of_outcome)
        evidence->sum += outcomes->games[measure.index];
    FOR_EACH (bin, bins, count) {
        uint64_t games =
            measure.conditional ? bin->counts.games[measure.given] : counts_total(&bin->counts);
        if (games == 0)
            continue;
        evidence->lowest = least(evidence->lowest, bin->value);
        evidence->highest = greatest(evidence->highest, bin->value);
        evidence->sum += (Int128)games * bin->value;
        evidence->squares += (Int128)games * bin->value * bin->value;
        if (!condition_admits(condition, bin->value))
            *(bin->value <= condition->low ? &evidence->under : &evidence->over) += games;
    }
}

void evidence_add(Evidence *evidence, const Tally *tally, const Condition *condition) {
    Measure measure = condition->measure;
    size_t count = 0;
    SCOPED(free_pointer)
    Bin *bins = measure.of_outcome
                    ? NULL
                    : histogram_bins(&tally->metrics[measure.index].histogram, &count);
    add_bins(evidence, &tally->outcomes, bins, count, condition);
}

Evidence evidence_of(const Summary *summary, Measure measure) {
    Evidence evidence = {0};
    const MetricSummary *metric = &summary->metrics[measure.of_outcome ? 0 : measure.index];
    add_bins(&evidence, &summary->outcomes, metric->bins,
             measure.of_outcome ? 0 : metric->bin_count, &(Condition){.measure = measure});
    return evidence;
}

// Both intervals are of Bernstein's form: the usual margin, and then room for z^2 more games at the
// extreme. That is what keeps them true of a metric that is nearly always small.
Estimate evidence_estimate(const Evidence *evidence, Measure measure, double z) {
    if (is_rate(measure))
        return wilson((uint64_t)evidence->sum, evidence->counted, z);
    double n = (double)evidence->counted, mean = (double)evidence->sum / n;
    double variance = fmax((double)evidence->squares - n * mean * mean, 0) / fmax(n - 1, 1);
    double margin = z * sqrt(variance / n), rare = z * z / n;
    double above = fmax(evidence->highest - mean, 1);
    double below =
        evidence->lowest < 0 || evidence->as_seen ? fmax(mean - evidence->lowest, 1) : mean;
    if (measure.statistic != STAT_SD)
        return (Estimate){mean, mean - margin - rare * below, mean + margin + rare * above};
    double furthest = fmax(above, mean - evidence->lowest);
    return (Estimate){sqrt(variance), sqrt(fmax(variance - margin * furthest, 0)),
                      sqrt(variance + margin * furthest + rare * furthest * furthest)};
}

Estimate evidence_bounds(const Evidence *evidence, Measure measure, double z, bool too_few) {
    Estimate figure = evidence_estimate(evidence, measure, z);
    if (too_few && !is_rate(measure))
        figure.high = 2 * UNBOUNDED;
    return figure;
}

static ConditionFit interval_fit(Estimate figure, const Condition *condition) {
    bool low_in = condition_admits(condition, figure.low);
    bool high_in = condition_admits(condition, figure.high);
    if (low_in && high_in)
        return FITS;
    if (!high_in && figure.high <= condition->low)
        return TOO_LOW;
    return !low_in && figure.low >= condition->high ? TOO_HIGH : MAY_FIT;
}

// A percentile is within bounds if few enough games fall on either side of them.
static ConditionFit percentile_fit(const Evidence *evidence, double share, double z) {
    Estimate under = wilson(evidence->under, evidence->games, z);
    Estimate not_over = wilson(evidence->games - evidence->over, evidence->games, z);
    if (under.low >= share || not_over.high < share)
        return under.low >= share ? TOO_LOW : TOO_HIGH;
    return under.high < share && not_over.low >= share ? FITS : MAY_FIT;
}

// One game past the bound settles that an extreme fails; no number of games settles that it fits.
static ConditionFit extreme_fit(const Evidence *evidence, bool of_highest, double z) {
    if ((of_highest ? evidence->over : evidence->under) > 0)
        return of_highest ? TOO_HIGH : TOO_LOW;
    if (z == 0 && (of_highest ? evidence->under : evidence->over) == evidence->games)
        return of_highest ? TOO_LOW : TOO_HIGH;
    return z == 0 ? FITS : MAY_FIT;
}

ConditionFit evidence_fit(const Evidence *evidence, const Condition *condition, double z,
                          bool too_few) {
    if (evidence->counted == 0)
        return too_few ? MAY_FIT : TOO_LOW;
    switch (condition->measure.statistic) {
    case STAT_P5:
        return percentile_fit(evidence, 0.05, z);
    case STAT_MEDIAN:
        return percentile_fit(evidence, 0.5, z);
    case STAT_P95:
        return percentile_fit(evidence, 0.95, z);
    case STAT_MIN:
    case STAT_MAX:
        return extreme_fit(evidence, condition->measure.statistic == STAT_MAX, z);
    default:
        return interval_fit(evidence_bounds(evidence, condition->measure, z, too_few), condition);
    }
}
