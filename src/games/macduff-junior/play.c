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
        bool unopposed = armies[side].remaining > 0 && armies[!side].remaining == 0;
        states[side] = unopposed ? FIGHTS_ON : test_army(game, side);
        if (states[side] != FIGHTS_ON)
            game->metrics[causes[states[side]]] = 1;
    }
    if (states[0] == FIGHTS_ON && states[1] == FIGHTS_ON)
        return UNFINISHED;
    return outcome_if(states[0] == FIGHTS_ON, states[1] == FIGHTS_ON);
}

NOINLINE static void read_gauges(const Field *field, int32_t *gauges) {
    for (int side = 0; side < 2; side++) {
        const Army *army = &field->armies[side];
        gauges[STRENGTH_A + side] = 0;
        for (const Unit *unit = army->units; unit < army->units + army->count; unit++)
            gauges[STRENGTH_A + side] += unit->fled ? 0 : mask_count(effective_figures(unit));
        gauges[IN_ORDER_A + side] = units_in_good_order(field, army);
        gauges[OBJECTIVE_A + side] = holds_objective(army);
    }
}

static inline Outcome play_turns(Game *game, Course *course) {
    Field *field = &game->field;
    while (field->turn < game->params->game_turns) {
        field->turn++;
        TELL(game, macduff_tell_turn, field->turn);
        int first = draw_initiative(game);
        TELL(game, macduff_tell_card, first);
        play_side(game, first);
        if (!must_stop(field))
            play_side(game, !first);
        bool cut_off = is_over_budget(field);
        Outcome outcome = cut_off ? UNFINISHED : end_turn(game);
        if (!cut_off)
            TELL(game, macduff_tell_table, false);
        if (UNLIKELY(course))
            read_gauges(field, course_add_stage(course));
        if (cut_off || outcome != UNFINISHED)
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
    result->outcome = play_turns(game, result->course);
    result->metrics[TURNS] = game->field.turn;
    result->metrics[UNITS_LEFT_A] = game->field.armies[0].standing_count;
    result->metrics[UNITS_LEFT_B] = game->field.armies[1].standing_count;
    TELL(game, macduff_tell_ending, result->outcome);
    game->story = NULL;
}
