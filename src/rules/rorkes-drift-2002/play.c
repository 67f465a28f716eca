// A whole game.
#include "rules/rorkes-drift-2002/attack.h"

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

void ferree_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result) {
    Game *game = prepared;
    const FerreeParams *params = game->params;
    game->rng = *rng;
    game->narrator = narrator;
    game->metrics = result->metrics;
    begin_game(game);
    Outcome outcome = play_attack(game, 0);
    for (int number = 1; outcome == WIN_A && number < params->attack_count; number++) {
        if (params->attacks[number].needs_roll && !game->fourth_earned)
            break;
        outcome = play_attack(game, number);
    }
    if (outcome == WIN_B)
        overrun(game);
    call_the_roll(game);
    TELL(game, ferree_tell_end(game, outcome));
    result->outcome = outcome;
    *rng = game->rng;
}
