// How often each value of a metric came up, under each outcome. A zeroed Histogram is empty.
#pragma once

#include "rules/ruleset.h"

typedef struct {
    uint64_t games[OUTCOME_COUNT];
} Counts;

typedef struct {
    Counts counts;
    int32_t value;
    bool used;
} Bin;

// Small values index an array. Large ones, which are spread thinly, go into a hash table.
typedef struct {
    Counts *small;
    uint32_t small_size;
    Bin *large;
    size_t large_size, large_used;
} Histogram;

Counts *histogram_make_room(Histogram *histogram, int32_t value);

static inline Counts *histogram_at(Histogram *histogram, int32_t value) {
    if (UNLIKELY((uint32_t)value >= histogram->small_size))
        return histogram_make_room(histogram, value);
    return &histogram->small[value];
}

// The values that came up, in rising order. The caller frees the array.
Bin *histogram_bins(const Histogram *histogram, size_t *count);
void histogram_add_bin(Histogram *histogram, const Bin *bin);
void histogram_free(Histogram *histogram);

static inline void counts_add(Counts *counts, const Counts *more) {
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        counts->games[outcome] += more->games[outcome];
}

static inline uint64_t counts_total(const Counts *counts) {
    uint64_t total = 0;
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        total += counts->games[outcome];
    return total;
}
