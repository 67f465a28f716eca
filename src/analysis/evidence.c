#include "analysis/evidence.h"

#include <math.h>

void evidence_add(Evidence *evidence, const Tally *tally, const Condition *condition) {
    Measure measure = condition->measure;
    evidence->games += tally_games(tally);
    evidence->counted +=
        measure.conditional ? tally->outcomes.games[measure.given] : tally_games(tally);
    if (measure.of_outcome) {
        evidence->sum += tally->outcomes.games[measure.index];
        return;
    }
    size_t count = 0;
    SCOPED(free_pointer)
    Bin *bins = histogram_bins(&tally->metrics[measure.index].histogram, &count);
    FOR_EACH (bin, bins, count) {
        uint64_t games = measure.conditional ? bin->counts.games[measure.given]
                                             : counts_total(&bin->counts),
                 value = (uint32_t)bin->value;
        evidence->sum += (Uint128)games * value;
        evidence->squares += (Uint128)games * value * value;
        if (!condition_admits(condition, bin->value))
            *(bin->value <= condition->low ? &evidence->under : &evidence->over) += games;
    }
}

static double spread_of(const Evidence *evidence) {
    double n = (double)evidence->counted, mean = (double)evidence->sum / n;
    return sqrt(fmax((double)evidence->squares - n * mean * mean, 0) / fmax(n - 1, 1));
}

Estimate evidence_estimate(const Evidence *evidence, Measure measure, double z) {
    if (measure.of_outcome)
        return wilson((uint64_t)evidence->sum, evidence->games, z);
    double n = (double)evidence->counted, mean = (double)evidence->sum / n;
    // The second term allows for rare games that have not yet come up, as Wilson's interval does.
    double margin = z * spread_of(evidence) / sqrt(n) + z * z / n;
    return (Estimate){mean, mean - margin, mean + margin};
}

static Fit interval_fit(Estimate figure, const Condition *condition) {
    bool low_in = condition_admits(condition, figure.low);
    bool high_in = condition_admits(condition, figure.high);
    if (low_in && high_in)
        return FITS;
    bool around = figure.low < condition->low && figure.high > condition->high;
    return low_in || high_in || around ? MAY_FIT : FAILS;
}

// A percentile is within bounds if few enough games fall on either side of them.
static Fit percentile_fit(const Evidence *evidence, double share, double z) {
    Estimate under = wilson(evidence->under, evidence->games, z);
    Estimate not_over = wilson(evidence->games - evidence->over, evidence->games, z);
    if (under.low >= share || not_over.high < share)
        return FAILS;
    return under.high < share && not_over.low >= share ? FITS : MAY_FIT;
}

// One game past the bound settles that an extreme fails; no number of games settles that it fits.
static Fit extreme_fit(uint64_t past_bound, uint64_t short_of_it, uint64_t games, double z) {
    if (past_bound > 0 || (z == 0 && short_of_it == games))
        return FAILS;
    return z == 0 ? FITS : MAY_FIT;
}

Fit evidence_fit(const Evidence *evidence, const Condition *condition, double z) {
    if (evidence->counted == 0)
        return FAILS;
    switch (condition->measure.statistic) {
    case STAT_P5:
        return percentile_fit(evidence, 0.05, z);
    case STAT_MEDIAN:
        return percentile_fit(evidence, 0.5, z);
    case STAT_P95:
        return percentile_fit(evidence, 0.95, z);
    case STAT_MIN:
        return extreme_fit(evidence->under, evidence->over, evidence->games, z);
    case STAT_MAX:
        return extreme_fit(evidence->over, evidence->under, evidence->games, z);
    case STAT_SD: {
        double sd = spread_of(evidence), margin = z * sd * sqrt(2 / (double)evidence->games);
        return interval_fit((Estimate){sd, sd - margin, sd + margin}, condition);
    }
    default:
        return interval_fit(evidence_estimate(evidence, condition->measure, z), condition);
    }
}
