#include "stats/course/weights.h"

#define NOTHING_NEW 1e-9 // of a gauge's variance

// Each row is one gauge's covariances with every gauge, and last with the score.
typedef double Equations[MOST_GAUGES][MOST_GAUGES + 1];

// The sums are whole numbers, so that the order of the positions cannot matter.
static void set_equations(const Position *const *positions, size_t count, int gauge_count,
                          Equations equations) {
    Int128 sums[MOST_GAUGES + 1] = {0}, products[MOST_GAUGES][MOST_GAUGES + 1] = {0};
    int64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t *gauges = positions[i]->gauges;
        int64_t games = 0, score = (int64_t)positions[i]->games[WIN_A] - positions[i]->games[WIN_B];
        FOR_EACH (each, positions[i]->games, OUTCOME_COUNT)
            games += *each;
        total += games;
        sums[gauge_count] += score;
        for (int row = 0; row < gauge_count; row++) {
            int64_t weighted = games * gauges[row];
            sums[row] += weighted;
            products[row][gauge_count] += (Int128)score * gauges[row];
            for (int column = 0; column < gauge_count; column++)
                products[row][column] += (Int128)weighted * gauges[column];
        }
    }
    for (int row = 0; row < gauge_count; row++)
        for (int column = 0; column <= gauge_count; column++)
            equations[row][column] =
                (double)(total * products[row][column] - sums[row] * sums[column]);
}

void fit_weights(const Position *const *positions, size_t count, int gauge_count, double *weights) {
    Equations equations;
    set_equations(positions, count, gauge_count, equations);
    double variances[MOST_GAUGES];
    bool used[MOST_GAUGES];
    for (int gauge = 0; gauge < gauge_count; gauge++)
        variances[gauge] = equations[gauge][gauge];
    for (int gauge = 0; gauge < gauge_count; gauge++) { // Gauss-Jordan elimination
        used[gauge] = equations[gauge][gauge] > NOTHING_NEW * variances[gauge];
        for (int row = 0; used[gauge] && row < gauge_count; row++) {
            double factor = equations[row][gauge] / equations[gauge][gauge];
            for (int column = gauge; row != gauge && column <= gauge_count; column++)
                equations[row][column] -= factor * equations[gauge][column];
        }
    }
    for (int gauge = 0; gauge < gauge_count; gauge++)
        weights[gauge] = used[gauge] ? equations[gauge][gauge_count] / equations[gauge][gauge] : 0;
}
