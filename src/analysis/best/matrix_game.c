// As a linear programme: with every score raised by 1, the columns' weights add up to as much as
// they can while no row's weighted score passes 1. The rows' weights are its dual.
#include "analysis/best/matrix_game.h"

#include "base/mask.h"

#include <math.h>

#define ROUNDING 1e-11

// The columns are side B's weights, a slack for each row, and the bounds. The last row is the
// total.
enum { BOUNDS = 2 * MOST_PLANS, TOTAL = MOST_PLANS };

typedef struct {
    double cells[TOTAL + 1][BOUNDS + 1];
    int basis[MOST_PLANS];
} Tableau;

static void pivot(Tableau *tableau, int row, int column) {
    double *own = tableau->cells[row], size = own[column];
    for (int i = 0; i <= BOUNDS; i++)
        own[i] /= size;
    for (int other = 0; other <= TOTAL; other++) {
        double factor = other == row ? 0 : tableau->cells[other][column];
        for (int i = 0; i <= BOUNDS; i++)
            tableau->cells[other][i] -= factor * own[i];
    }
    tableau->basis[row] = column;
}

// Bland's rule takes the lowest of any choice, so that ties cannot send it round in a circle.
static bool improve(Tableau *tableau) {
    int column = 0, row = -1;
    while (column < BOUNDS && tableau->cells[TOTAL][column] > -ROUNDING)
        column++;
    double tightest = INFINITY;
    for (int i = 0; column < BOUNDS && i < TOTAL; i++) {
        if (tableau->cells[i][column] < ROUNDING)
            continue;
        double room = tableau->cells[i][BOUNDS] / tableau->cells[i][column];
        if (row < 0 || room < tightest - ROUNDING ||
            (room < tightest + ROUNDING && tableau->basis[i] < tableau->basis[row])) {
            tightest = room;
            row = i;
        }
    }
    if (row >= 0)
        pivot(tableau, row, column);
    return row >= 0;
}

double solve_matrix_game(const MatrixGame *game, const uint64_t left_out[2],
                         double shares[2][MOST_PLANS]) {
    Tableau tableau = {0};
    for (int row = 0; row < MOST_PLANS; row++) {
        tableau.basis[row] = MOST_PLANS + row;
        tableau.cells[row][MOST_PLANS + row] = tableau.cells[row][BOUNDS] = 1;
        for (int column = 0; row < game->counts[0] && column < game->counts[1]; column++) {
            if (has(left_out[0], row) || has(left_out[1], column))
                continue;
            tableau.cells[row][column] = game->scores[row][column] + 1;
            tableau.cells[TOTAL][column] = -1;
        }
    }
    while (improve(&tableau))
        continue;
    double total = tableau.cells[TOTAL][BOUNDS];
    for (int i = 0; i < MOST_PLANS; i++) {
        shares[0][i] = fmax(tableau.cells[TOTAL][MOST_PLANS + i] / total, 0);
        shares[1][i] = 0;
    }
    for (int row = 0; row < MOST_PLANS; row++)
        if (tableau.basis[row] < MOST_PLANS)
            shares[1][tableau.basis[row]] = fmax(tableau.cells[row][BOUNDS] / total, 0);
    return 1 / total - 1;
}
