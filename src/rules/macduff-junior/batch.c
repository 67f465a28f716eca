// The game compiled without its narrator, for any processor.
#define MACDUFF_UNTOLD
#include "rules/macduff-junior/play.h"

void macduff_play_portable(Game *game, Rng *rng, GameResult *result) {
    play_game(game, rng, NULL, result);
}
