#include "support/surprise.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_IN_A_BIN = 40, MOST_BINS = 50 };

// Wilson and Hilferty: the cube root of chi-square is close to normal.
static double surprise_of(double chi_square, int freedom) {
    if (freedom < 1)
        return 0;
    double variance = 2.0 / (9.0 * freedom);
    return (cbrt(chi_square / freedom) - 1 + variance) / sqrt(variance);
}

double surprise_of_counts(const int *counts, const double *probabilities, int values) {
    double total = 0;
    for (int i = 0; i < values; i++) {
        if (counts[i] > 0 && probabilities[i] == 0)
            return INFINITY;
        total += counts[i];
    }
    double chi_square = 0, found = 0, expected = 0, to_come = total;
    int bins = 0;
    for (int i = 0; i < values; i++) {
        found += counts[i];
        expected += probabilities[i] * total;
        to_come -= probabilities[i] * total;
        if (i == values - 1 || fmin(expected, to_come) >= FEWEST_IN_A_BIN) {
            chi_square += (found - expected) * (found - expected) / expected;
            found = expected = 0;
            bins++;
        }
    }
    return surprise_of(chi_square, bins - 1);
}

static int ascending(const void *a, const void *b) {
    int32_t first = *(const int32_t *)a, second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

static double surprise_of_histograms(const int32_t *first, const int32_t *second, int size) {
    int enough = greatest(2 * size / MOST_BINS, FEWEST_IN_A_BIN), bins = 0;
    double chi_square = 0;
    for (int i = 0, j = 0, in_first = 0, in_second = 0; i < size || j < size;) {
        int32_t value = least(i < size ? first[i] : INT32_MAX, j < size ? second[j] : INT32_MAX);
        for (; i < size && first[i] == value; i++)
            in_first++;
        for (; j < size && second[j] == value; j++)
            in_second++;
        if (in_first + in_second >= enough || i + j == 2 * size) {
            chi_square += pow(in_first - in_second, 2) / (in_first + in_second);
            in_first = in_second = 0;
            bins++;
        }
    }
    return surprise_of(chi_square, bins - 1);
}

static double mean_of(const int32_t *sample, int size) {
    double sum = 0;
    for (int i = 0; i < size; i++)
        sum += sample[i];
    return sum / size;
}

static double surprise_of_means(const int32_t *first, const int32_t *second, int size) {
    double first_mean = mean_of(first, size), second_mean = mean_of(second, size), squares = 0;
    for (int i = 0; i < size; i++)
        squares += pow(first[i] - first_mean, 2) + pow(second[i] - second_mean, 2);
    return first_mean == second_mean ? 0 : fabs(first_mean - second_mean) * size / sqrt(squares);
}

double surprise_between(int32_t *first, int32_t *second, int size) {
    qsort(first, (size_t)size, sizeof *first, ascending);
    qsort(second, (size_t)size, sizeof *second, ascending);
    return fmax(surprise_of_histograms(first, second, size),
                surprise_of_means(first, second, size));
}
