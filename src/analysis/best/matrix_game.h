// Solves a game of two sides with few choices each, in which one's gain is the other's loss.
#pragma once

#include "analysis/best/tactics.h"

// Side A chooses the row, and wants the score high. Scores are from 0 to 1.
typedef struct {
    double scores[MOST_PLANS][MOST_PLANS];
    int counts[2]; // of the rows, and the columns
} MatrixGame;

// Returns the score that each side can be sure of on average, and sets the shares of its choices
// that make it so. A side leaves out the choices in its mask.
double solve_matrix_game(const MatrixGame *game, const uint64_t left_out[2],
                         double shares[2][MOST_PLANS]);
