// A game from the first card to the last.
#include "games/simon-1985/turn.h"

static void report_turn(const Game *game, int32_t *gauges) {
    const Force *british = &game->forces[BRITISH], *natives = &game->forces[NATIVES];
    gauges[STRENGTH_A] = british->count;
    gauges[STRENGTH_B] = natives->count + natives->waiting;
    gauges[GAUGE_WAITING] = natives->waiting;
    gauges[GAUGE_OPEN_AREAS] = mask_count(open_areas(game));
    gauges[GAUGE_AMMUNITION] = 0;
    for (int i = 0; i < british->count; i++)
        gauges[GAUGE_AMMUNITION] += british->in_action[i]->record.rounds;
}

static Outcome play_turns(Game *game, Course *course) {
    const SimonParams *params = game->params;
    Outcome outcome = outcome_so_far(game);
    while (outcome == UNFINISHED && game->turn < params->max_turns && game->work < WORK_BUDGET) {
        game->turn++;
        TELL(game, simon_tell_turn, game->turn);
        for (int card = 0; card < BOTH_SIDES && outcome == UNFINISHED; card++) {
            play_card(game, card == 0 ? params->first_card : enemy_of(params->first_card));
            outcome = outcome_so_far(game);
        }
        TELL(game, simon_tell_table, game);
        if (UNLIKELY(course))
            report_turn(game, course_add_stage(course));
    }
    return outcome;
}

FLATTEN void PLAY_COPY(simon_play)(void *prepared, Rng *rng, const Narrator *narrator,
                                   GameResult *result) {
    Game *game = prepared;
    simon_set_up(game, *rng, result);
    if (narrator)
        game->story = simon_story_begin(game, narrator);
    result->outcome = play_turns(game, result->course);
    result->metrics[TURNS] = game->turn;
    result->metrics[NEVER_PLACED] = game->forces[NATIVES].waiting;
    TELL(game, simon_story_end, result->outcome);
    *rng = game->rng;
}
