// A game that is told, or else handed to the batch's copy of the same code.
#include "rules/macduff-junior/play.h"

void macduff_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    Game *game = prepared;
    if (narrator)
        play_game(game, rng, narrator, result);
    else
        game->play_untold(game, rng, result);
}
