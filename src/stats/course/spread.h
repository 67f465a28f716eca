// How a gauge was spread at one stage, in a bounded number of bins. A bin holds one value until the
// range outgrows the bins, and then two, four and so on. That depends on the lowest and highest
// values alone, so the order of adding cannot matter.
#pragma once

#include "base/bytes.h"

// Start with `most_bins`, a power of two, and `kinds`.
typedef struct {
    int32_t min, max;
    int16_t shift; // a bin is 2^shift wide
    int16_t kinds; // the counts in each bin: 1, or one for each outcome
    int16_t most_bins, room;
    uint64_t *counts; // a ring of `room` bins, so that the range can grow both ways; NULL if empty
    Int128 sum;
} Spread;

void spread_widen(Spread *spread, int32_t min, int32_t max);
void spread_absorb(Spread *whole, Spread *part); // and frees `part`
void spread_free(Spread *spread);

// Bins count from that of the lowest value.
static inline uint64_t *spread_counts(const Spread *spread, int bin) {
    ptrdiff_t place = ((spread->min >> spread->shift) + bin) & (spread->room - 1);
    return spread->counts + place * spread->kinds;
}

static inline int spread_bin_of(const Spread *spread, int32_t value) {
    return (value >> spread->shift) - (spread->min >> spread->shift);
}

static inline int spread_bins(const Spread *spread) {
    return spread->counts ? spread_bin_of(spread, spread->max) + 1 : 0;
}

// Where a value within the range is counted.
static inline uint64_t *spread_counts_of(const Spread *spread, int32_t value) {
    return spread_counts(spread, spread_bin_of(spread, value));
}

// There are fewer than 2^32 games at a time.
static inline void spread_add(Spread *spread, int32_t value, int kind, uint64_t games) {
    if (UNLIKELY(!spread->counts || value < spread->min || value > spread->max))
        spread_widen(spread, value, value);
    spread_counts_of(spread, value)[kind] += games;
    spread->sum += (int64_t)games * value;
}

// As spread_add() of one game for each values[places[i]], but quicker. The spread has one kind.
static inline void spread_add_each(Spread *spread, const int32_t *values, const ptrdiff_t *places,
                                   int count) {
    if (UNLIKELY(!spread->counts))
        spread_widen(spread, values[*places], values[*places]);
    int64_t sum = 0;
    for (int i = 0; i < count; i++) {
        int32_t value = values[places[i]];
        if (UNLIKELY(value < spread->min || value > spread->max))
            spread_widen(spread, value, value);
        spread->counts[(value >> spread->shift) & (spread->room - 1)]++;
        sum += value;
    }
    spread->sum += sum;
}

// The lowest and the highest value that a bin can have held.
int32_t spread_bin_low(const Spread *spread, int bin);
int32_t spread_bin_high(const Spread *spread, int bin);

uint64_t spread_total(const Spread *spread);

// The least value that at least this share of the games did not exceed. Within a wide bin they are
// taken to lie evenly. The spread has one kind, and is not empty.
int32_t spread_percentile(const Spread *spread, uint64_t percent);

void pack_spread(Text *bytes, const Spread *spread);
bool unpack_spread(Unpacker *unpacker, Spread *spread); // into an empty one
