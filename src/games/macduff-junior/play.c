// A game from the first card to its end.
#include "games/macduff-junior/deck.h"
#include "games/macduff-junior/turn.h"

#include <string.h>

static inline Outcome outcome_if(bool a_wins, bool b_wins) {
    return a_wins == b_wins ? DRAW : a_wins ? WIN_A : WIN_B;
}

// Returns UNFINISHED while both armies fight on. One that has no enemy left need not test.
static inline Outcome end_turn(Game *game) {
    static const int causes[] = {[RETREATS] = ENDED_BY_RETREAT,
                                 [SURRENDERS] = ENDED_BY_SURRENDER,
                                 [DESTROYED] = ENDED_BY_DESTRUCTION};
    const Army *armies = game->field.armies;
    ArmyState states[2];
    for (int side = 0; side < 2; side++) {
        bool unopposed = armies[side].standing_count > 0 && armies[!side].standing_count == 0;
        states[side] = unopposed ? FIGHTS_ON : test_army(game, side);
        if (states[side] != FIGHTS_ON)
            game->metrics[causes[states[side]]] = 1;
    }
    if (states[0] == FIGHTS_ON && states[1] == FIGHTS_ON)
        return UNFINISHED;
    return outcome_if(states[0] == FIGHTS_ON, states[1] == FIGHTS_ON);
}

static inline Outcome play_turns(Game *game) {
    Field *field = &game->field;
    while (field->turn < game->params->game_turns) {
        field->turn++;
        TELL(game, macduff_tell_turn, field->turn);
        int first = draw_initiative(game);
        TELL(game, macduff_tell_card, first);
        play_side(game, first);
        if (!must_stop(field))
            play_side(game, !first);
        if (is_over_budget(field))
            return UNFINISHED;
        Outcome outcome = end_turn(game);
        TELL(game, macduff_tell_table, false);
        if (outcome != UNFINISHED)
            return outcome;
    }
    game->metrics[ENDED_BY_NIGHTFALL] = 1;
    return outcome_if(holds_objective(&field->armies[0]), holds_objective(&field->armies[1]));
}

void PLAY_COPY(macduff_play)(void *prepared, Rng *rng, const Narrator *narrator,
                             GameResult *result) {
    Game *game = prepared;
    game->rng = rng;
    Story story = {.game = game, .narrator = narrator};
    game->story = CAN_TELL && narrator ? &story : NULL;
    game->metrics = memset(result->metrics, 0, MACDUFF_METRICS * sizeof *result->metrics);
    macduff_reset(game, rng_below(rng, MIRRORINGS));
    TELL(game, macduff_tell_table, true);
    result->outcome = play_turns(game);
    result->metrics[TURNS] = game->field.turn;
    result->metrics[UNITS_LEFT_A] = game->field.armies[0].standing_count;
    result->metrics[UNITS_LEFT_B] = game->field.armies[1].standing_count;
    TELL(game, macduff_tell_ending, result->outcome);
    game->story = NULL;
}
