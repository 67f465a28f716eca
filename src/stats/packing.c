#include "stats/packing.h"

// Most bins hold one or two outcomes, so a mask says which.
void pack_counts(Text *bytes, const Counts *counts) {
    unsigned mask = 0;
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        mask |= (unsigned)(counts->games[outcome] > 0) << outcome;
    pack_number(bytes, mask);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (counts->games[outcome] > 0)
            pack_number(bytes, counts->games[outcome]);
}

Counts unpack_counts(Unpacker *unpacker) {
    Counts counts = {0};
    uint64_t mask = unpack_number(unpacker);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        counts.games[outcome] = mask >> outcome & 1 ? unpack_count(unpacker) : 0;
    return counts;
}

void pack_tally(Text *bytes, const Tally *tally) {
    pack_number(bytes, (uint64_t)tally->metric_count);
    pack_counts(bytes, &tally->outcomes);
    pack_counts(bytes, &tally->agreed);
    FOR_EACH (metric, tally->metrics, tally->metric_count) {
        pack_wide_number(bytes, metric->squared_differences);
        size_t count = 0;
        SCOPED(free_pointer) Bin *bins = histogram_bins(&metric->histogram, &count);
        pack_number(bytes, count);
        for (size_t i = 0; i < count; i++) {
            pack_number(bytes,
                        (uint64_t)((int64_t)bins[i].value - (i ? bins[i - 1].value : INT32_MIN)));
            pack_counts(bytes, &bins[i].counts);
        }
    }
}

// Every game has one value of each metric, so the bins must use up the outcomes exactly.
static bool unpack_metric(Unpacker *unpacker, MetricTally *metric, Counts left) {
    metric->squared_differences = unpack_wide_number(unpacker);
    int64_t value = INT32_MIN;
    for (uint64_t count = unpack_number(unpacker); count > 0; count--) {
        uint64_t step = unpack_number(unpacker);
        Counts counts = unpack_counts(unpacker);
        if (unpacker->failed || step > (uint64_t)(INT32_MAX - value) || counts_total(&counts) == 0)
            return false;
        for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
            if (__builtin_sub_overflow(left.games[outcome], counts.games[outcome],
                                       &left.games[outcome]))
                return false;
        value += (int64_t)step;
        histogram_add_bin(&metric->histogram, &(Bin){counts, (int32_t)value, true});
    }
    return counts_total(&left) == 0;
}

bool unpack_tally(Unpacker *unpacker, Tally *tally) {
    bool sound = unpack_number(unpacker) == (uint64_t)tally->metric_count;
    tally->outcomes = unpack_counts(unpacker);
    tally->agreed = unpack_counts(unpacker);
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        sound &= tally->agreed.games[outcome] <= tally->outcomes.games[outcome];
    for (int i = 0; sound && i < tally->metric_count; i++)
        sound = unpack_metric(unpacker, &tally->metrics[i], tally->outcomes);
    return sound && !unpacker->failed;
}
