#include "stats/tally.h"

#include <stdlib.h>

Tally tally_new(int metric_count) {
    Tally tally = {.metric_count = metric_count,
                   .metrics = allocate((size_t)metric_count, sizeof(MetricTally))};
    for (int i = 0; i < metric_count; i++)
        tally.metrics[i].rivals_metric = i;
    return tally;
}

void tally_free(Tally *tally) {
    for (int i = 0; i < tally->metric_count; i++)
        histogram_free(&tally->metrics[i].histogram);
    free(tally->metrics);
    *tally = (Tally){0};
}

void tally_absorb(Tally *whole, Tally *part) {
    if (tally_games(whole) == 0) {
        tally_free(whole);
        *whole = *part;
        *part = (Tally){0};
        return;
    }
    counts_add(&whole->outcomes, &part->outcomes);
    counts_add(&whole->agreed, &part->agreed);
    for (int i = 0; i < part->metric_count; i++) {
        size_t count = 0;
        SCOPED(free_pointer) Bin *bins = histogram_bins(&part->metrics[i].histogram, &count);
        for (size_t bin = 0; bin < count; bin++)
            histogram_add_bin(&whole->metrics[i].histogram, &bins[bin]);
        whole->metrics[i].squared_differences += part->metrics[i].squared_differences;
    }
    tally_free(part);
}
