// A game from the first card to the last.
#include "rules/simon-1985/turn.h"

static Outcome play_turns(Game *game) {
    const SkirmishParams *rules = game->rules;
    Outcome outcome = standing_of(game);
    while (outcome == UNFINISHED && game->turn < rules->max_turns && game->work < WORK_BUDGET) {
        game->turn++;
        TELL(game, skirmish_tell_turn, game->turn);
        for (int card = 0; card < BOTH_SIDES && outcome == UNFINISHED; card++) {
            play_card(game, card == 0 ? rules->first_card : enemy_of(rules->first_card));
            outcome = standing_of(game);
        }
        TELL(game, skirmish_tell_table, game);
    }
    return outcome;
}

void skirmish_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    Game *game = prepared;
    skirmish_set_up(game, *rng, result);
    if (narrator)
        game->story = skirmish_story_begin(game, narrator);
    result->outcome = play_turns(game);
    result->metrics[TURNS] = game->turn;
    result->metrics[NEVER_PLACED] = game->forces[NATIVES].waiting;
    TELL(game, skirmish_story_end, result->outcome);
    *rng = game->rng;
}
