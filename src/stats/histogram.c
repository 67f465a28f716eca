#include "stats/histogram.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL_VALUES = 2048, FIRST_SIZE = 32 };

static Bin *probe(Bin *bins, size_t size, int32_t value) {
    size_t at = (size_t)((uint32_t)value * SPLITMIX_GAMMA >> 32);
    while (bins[at % size].used && bins[at % size].value != value)
        at++;
    return &bins[at % size];
}

static void grow_large(Histogram *histogram) {
    size_t size = histogram->large_size ? 2 * histogram->large_size : FIRST_SIZE;
    Bin *bins = allocate(size, sizeof *bins);
    for (size_t i = 0; i < histogram->large_size; i++)
        if (histogram->large[i].used)
            *probe(bins, size, histogram->large[i].value) = histogram->large[i];
    free(histogram->large);
    histogram->large = bins;
    histogram->large_size = size;
}

Counts *histogram_make_room(Histogram *histogram, int32_t value) {
    if ((uint32_t)value < SMALL_VALUES) {
        uint32_t old_size = histogram->small_size, size = FIRST_SIZE;
        while (size <= (uint32_t)value)
            size *= 2;
        histogram->small = reallocate(histogram->small, size, sizeof(Counts));
        memset(histogram->small + old_size, 0, (size - old_size) * sizeof(Counts));
        histogram->small_size = size;
        return &histogram->small[value];
    }
    if (4 * histogram->large_used >= 3 * histogram->large_size)
        grow_large(histogram);
    Bin *bin = probe(histogram->large, histogram->large_size, value);
    histogram->large_used += !bin->used;
    bin->used = true;
    bin->value = value;
    return &bin->counts;
}

static int by_value(const void *a, const void *b) {
    int32_t first = ((const Bin *)a)->value, second = ((const Bin *)b)->value;
    return (first > second) - (first < second);
}

Bin *histogram_bins(const Histogram *histogram, size_t *count) {
    Bin *bins = reallocate(NULL, histogram->small_size + histogram->large_used, sizeof *bins);
    size_t used = 0;
    for (uint32_t value = 0; value < histogram->small_size; value++)
        if (counts_total(&histogram->small[value]) > 0)
            bins[used++] = (Bin){histogram->small[value], (int32_t)value, true};
    for (size_t i = 0; i < histogram->large_size; i++)
        if (histogram->large[i].used)
            bins[used++] = histogram->large[i];
    if (histogram->large_used > 0)
        qsort(bins, used, sizeof *bins, by_value);
    *count = used;
    return bins;
}

void histogram_add_bin(Histogram *histogram, const Bin *bin) {
    counts_add(histogram_at(histogram, bin->value), &bin->counts);
}

void histogram_free(Histogram *histogram) {
    free(histogram->small);
    free(histogram->large);
    *histogram = (Histogram){0};
}
