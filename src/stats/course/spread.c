#include "stats/course/spread.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_ROOM = 32 };

static int64_t first_value(const Spread *spread, int bin) {
    return ((int64_t)(spread->min >> spread->shift) + bin) * ((int64_t)1 << spread->shift);
}

int32_t spread_bin_low(const Spread *spread, int bin) {
    return bin == 0 ? spread->min : (int32_t)first_value(spread, bin);
}

int32_t spread_bin_high(const Spread *spread, int bin) {
    return bin == spread_bins(spread) - 1 ? spread->max : spread_bin_low(spread, bin + 1) - 1;
}

// The whole's range holds the part's, so each bin of the part lies within one of the whole.
static void add_counts(Spread *whole, const Spread *part) {
    for (int bin = 0, bins = spread_bins(part); bin < bins; bin++) {
        uint64_t *counts = spread_counts_of(whole, spread_bin_low(part, bin));
        for (int kind = 0; kind < part->kinds; kind++)
            counts[kind] += spread_counts(part, bin)[kind];
    }
}

void spread_widen(Spread *spread, int32_t min, int32_t max) {
    Spread old = *spread;
    spread->min = old.counts ? least(min, old.min) : min;
    spread->max = old.counts ? greatest(max, old.max) : max;
    while ((int64_t)(spread->max >> spread->shift) - (spread->min >> spread->shift) >=
           spread->most_bins)
        spread->shift++;
    spread->room = (int16_t)greatest(spread->room, LEAST_ROOM);
    while (spread->room <= spread_bin_of(spread, spread->max))
        spread->room *= 2;
    if (spread->shift == old.shift && spread->room == old.room)
        return;
    size_t size = (size_t)spread->room * (size_t)spread->kinds * sizeof *spread->counts;
    spread->counts = allocate(1, size);
    add_counts(spread, &old);
    uint64_t *spare = old.counts;
    // It stays in place if it can, or each thread that widens a shared one would leave a hole.
    if (old.counts && spread->room == old.room) {
        spare = spread->counts;
        spread->counts = memcpy(old.counts, spare, size);
    }
    free(spare);
}

void spread_absorb(Spread *whole, Spread *part) {
    if (part->counts) {
        spread_widen(whole, part->min, part->max);
        add_counts(whole, part);
        whole->sum += part->sum;
    }
    spread_free(part);
}

void spread_free(Spread *spread) {
    free(spread->counts);
    *spread = (Spread){.most_bins = spread->most_bins, .kinds = spread->kinds};
}

uint64_t spread_total(const Spread *spread) {
    uint64_t total = 0;
    for (int i = 0; i < spread->room * spread->kinds; i++)
        total += spread->counts[i];
    return total;
}

int32_t spread_percentile(const Spread *spread, uint64_t percent) {
    uint64_t rank = (spread_total(spread) * percent + 99) / 100;
    int bin = 0;
    for (; rank > *spread_counts(spread, bin); bin++)
        rank -= *spread_counts(spread, bin);
    int64_t low = spread_bin_low(spread, bin), width = spread_bin_high(spread, bin) - low + 1;
    return (int32_t)(low + (int64_t)((Uint128)width * (2 * rank - 1) /
                                     (2 * *spread_counts(spread, bin))));
}

void pack_spread(Text *bytes, const Spread *spread) {
    pack_number(bytes, spread->counts != NULL);
    if (!spread->counts)
        return;
    pack_number(bytes, (uint32_t)spread->min);
    pack_number(bytes, (uint32_t)spread->max);
    pack_wide_number(bytes, (Uint128)spread->sum);
    for (int bin = 0; bin < spread_bins(spread); bin++)
        FOR_EACH (count, spread_counts(spread, bin), spread->kinds)
            pack_number(bytes, *count);
}

bool unpack_spread(Unpacker *unpacker, Spread *spread) {
    if (!unpack_number(unpacker))
        return true;
    int32_t min = (int32_t)unpack_number(unpacker), max = (int32_t)unpack_number(unpacker);
    if (min > max)
        return false;
    spread_widen(spread, min, max);
    spread->sum = (Int128)unpack_wide_number(unpacker);
    for (int bin = 0; bin < spread_bins(spread); bin++)
        FOR_EACH (count, spread_counts(spread, bin), spread->kinds)
            *count = unpack_count(unpacker);
    return spread_total(spread) > 0;
}
