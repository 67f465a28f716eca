#include "stats/interval.h"

#include <math.h>

enum { FEW_SUCCESSES = 3 };

double normal_critical(double confidence) {
    // Newton's method on the logarithm of the tails, which is nearly straight however far out.
    double tails = 1 - confidence, z = sqrt(-2 * log(tails));
    for (int step = 0; step < 8; step++) {
        double beyond = erfc(z / M_SQRT2), density = exp(-z * z / 2) * M_2_SQRTPI / M_SQRT2;
        z += log(beyond / tails) * beyond / density;
    }
    return z;
}

// The chance that |t| is below sqrt(freedom) tan(angle): Abramowitz and Stegun 26.7.3 and 26.7.4.
static double student_within(double angle, int freedom) {
    double cosine = cos(angle), sum = 0, term = freedom % 2 ? cosine : 1;
    for (int power = freedom % 2; power <= freedom - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return freedom % 2 ? M_2_PI * (angle + sin(angle) * sum) : sin(angle) * sum;
}

double student_critical(double confidence, uint64_t degrees_of_freedom) {
    double n = (double)degrees_of_freedom;
    if (degrees_of_freedom == 0)
        return NAN;
    if (degrees_of_freedom >= 200) { // Abramowitz and Stegun 26.7.5
        double z = normal_critical(confidence), s = z * z;
        double first = (s + 1) / 4, second = ((5 * s + 16) * s + 3) / 96;
        double third = (((3 * s + 19) * s + 17) * s - 15) / 384;
        return z * (1 + (first + (second + third / n) / n) / n);
    }
    double low = 0, high = M_PI_2;
    for (int step = 0; step < 52; step++) {
        double middle = (low + high) / 2;
        if (student_within(middle, (int)degrees_of_freedom) < confidence)
            low = middle;
        else
            high = middle;
    }
    return sqrt(n) * tan(high);
}

static Estimate score_interval(uint64_t successes, uint64_t trials, double z) {
    if (trials == 0)
        return (Estimate){NAN, 0, 1};
    double n = (double)trials, k = (double)successes;
    double centre = k + z * z / 2, reach = z * sqrt(k * (n - k) / n + z * z / 4);
    return (Estimate){k / n, successes == 0 ? 0 : (centre - reach) / (n + z * z),
                      successes == trials ? 1 : (centre + reach) / (n + z * z)};
}

// A rate below this would give so many successes in fewer than `tails` of all runs, since their
// chance is at most (trials * rate)^successes / successes!.
static double least_rate(uint64_t successes, uint64_t trials, double tails) {
    static const double factorials[FEW_SUCCESSES + 1] = {1, 1, 2, 6};
    return pow(tails * factorials[successes], 1 / (double)successes) / (double)trials;
}

// Left alone, the score interval's near end lies too far from 0 for a few successes, and holds some
// rates only 84% of the time at 95%.
Estimate wilson(uint64_t successes, uint64_t trials, double z) {
    Estimate rate = score_interval(successes, trials, z);
    uint64_t failures = trials - successes;
    if (z > 0 && successes > 0 && successes <= FEW_SUCCESSES)
        rate.low = fmin(rate.low, least_rate(successes, trials, erfc(z / M_SQRT2)));
    if (z > 0 && failures > 0 && failures <= FEW_SUCCESSES)
        rate.high = fmax(rate.high, 1 - least_rate(failures, trials, erfc(z / M_SQRT2)));
    return rate;
}

static double pair_correlation(Pairs pairs) {
    double a = (double)pairs.both, b = (double)pairs.first_only;
    double c = (double)pairs.second_only, d = (double)pairs.neither;
    double margins = (a + b) * (c + d) * (a + c) * (b + d), excess = a * d - b * c;
    if (excess > 0)
        excess = fmax(excess - (a + b + c + d) / 2, 0);
    return margins > 0 ? excess / sqrt(margins) : 0;
}

static double square_and_add(double x, double y, double correlation) {
    return sqrt(fmax(x * x - 2 * correlation * x * y + y * y, 0));
}

Estimate newcombe(Pairs pairs, double z) {
    uint64_t n = pairs.both + pairs.first_only + pairs.second_only + pairs.neither;
    Estimate first = score_interval(pairs.both + pairs.first_only, n, z);
    Estimate second = score_interval(pairs.both + pairs.second_only, n, z);
    double phi = pair_correlation(pairs);
    double difference = ((double)pairs.first_only - (double)pairs.second_only) / (double)n;
    return (Estimate){
        difference,
        difference - square_and_add(first.value - first.low, second.high - second.value, phi),
        difference + square_and_add(first.high - first.value, second.value - second.low, phi)};
}

static Estimate share_or_none(uint64_t successes, uint64_t trials, double z) {
    return trials ? wilson(successes, trials, z) : (Estimate){0, 0, 1};
}

// The share of the second's failures that the first gains, and of its successes that the first
// loses, are independent of each other and of its rate. So their margins square and add.
Estimate difference_from_known(Pairs pairs, uint64_t successes, uint64_t trials, double z) {
    Estimate rate = wilson(successes, trials, z);
    Estimate gained = share_or_none(pairs.first_only, pairs.first_only + pairs.neither, z);
    Estimate lost = share_or_none(pairs.second_only, pairs.second_only + pairs.both, z);
    double p = rate.value, difference = (1 - p) * gained.value - p * lost.value;
    double down =
        square_and_add((1 - p) * (gained.value - gained.low), p * (lost.high - lost.value), 0);
    double up =
        square_and_add((1 - p) * (gained.high - gained.value), p * (lost.value - lost.low), 0);
    return (Estimate){
        difference,
        difference - square_and_add(down, (gained.value + lost.high) * (rate.high - p), 0),
        difference + square_and_add(up, (gained.high + lost.value) * (p - rate.low), 0)};
}

Estimate mean_interval(Sample sample, double confidence) {
    if (sample.count < 2)
        return without_interval(sample.mean);
    double margin =
        student_critical(confidence, sample.count - 1) * sample.sd / sqrt((double)sample.count);
    double unseen = score_interval(0, sample.count, normal_critical(confidence)).high;
    return (Estimate){
        sample.mean, sample.mean - square_and_add(margin, unseen * (sample.mean - sample.least), 0),
        sample.mean + square_and_add(margin, unseen * (sample.most - sample.mean), 0)};
}
