// Statistical tests. Each gives its surprise in standard deviations of a normal distribution.
#pragma once

#include "base/common.h"

// Chance alone passes this once in 25 million tests, so even thousands raise no false alarm.
#define TOO_SURPRISING 5.5

// Pearson's test of counts against their probabilities. An impossible value is infinitely
// surprising.
double surprise_of_counts(const int *counts, const double *probabilities, int values);

// Whether two samples of one size share a distribution: the worse of a test of their histograms
// and a test of their means. It sorts them.
double surprise_between(int32_t *first, int32_t *second, int size);
