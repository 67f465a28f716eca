// A whole game.
#include "games/rorkes-drift-2002/attack.h"

// Nobody outlives the fall of the post.
static void overrun(Game *game) {
    Garrison *british = &game->british;
    for (int id = 0; id < british->group_count; id++) {
        Group *group = &british->groups[id];
        count_dead(game, KILLED_HELPLESS, group->size + lose_the_down(group));
        *group = (Group){0};
    }
    if (british->patient != NO_PATIENT)
        lose_patient(game, KILLED_HELPLESS);
}

static void call_the_roll(Game *game) {
    const Garrison *british = &game->british;
    game->metrics[DEFENDERS_LEFT] = british->strength;
    for (const Group *group = british->groups; group < british->groups + british->group_count;
         group++) {
        game->metrics[WOUNDED] += group->down[HURT] + group->down[HERO];
        game->metrics[WALKING_WOUNDED] += group->men[HURT];
    }
}

static inline void play(Game *game, const Narrator *narrator, GameResult *result) {
    const Drift2002Params *params = game->params;
    game->narrator = narrator;
    game->metrics = result->metrics;
    begin_game(game);
    Outcome outcome = WIN_A;
    for (int number = 0; outcome == WIN_A && number < params->attack_count; number++) {
        if (params->attacks[number].needs_roll && !game->fourth_earned)
            break;
        outcome = play_attack(game, number);
    }
    if (outcome == WIN_B)
        overrun(game);
    call_the_roll(game);
    TELL(game, drift_2002_tell_end(game, outcome));
    result->outcome = outcome;
}

FLATTEN void PLAY_COPY(drift_2002_play)(void *restrict prepared, Rng *rng, const Narrator *narrator,
                                        GameResult *restrict result) {
    Game *game = prepared;
    game->rng = *rng;
    play(game, narrator, result);
    *rng = game->rng;
}
