// A whole game.
#include "games/rorkes-drift-2002/attack.h"

// Nobody outlives the fall of the post.
static void overrun(Game *game) {
    Garrison *british = &game->british;
    for (int id = 0; id < british->group_count; id++) {
        Group *group = &british->groups[id];
        count_dead(game, KILLED_HELPLESS, group->size + badly_wounded(group));
        *group = (Group){0};
    }
    if (british->patient != NO_PATIENT)
        lose_patient(game, KILLED_HELPLESS);
}

static void count_survivors(Game *game) {
    const Garrison *british = &game->british;
    game->metrics[DEFENDERS_LEFT] = british->strength;
    FOR_EACH (group, british->groups, british->group_count) {
        game->metrics[WOUNDED] += badly_wounded(group);
        game->metrics[WALKING_WOUNDED] += group->men[HURT];
    }
}

static Outcome play_attacks(Game *game) {
    const Drift2002Params *params = game->params;
    Outcome outcome = WIN_A;
    for (int number = 0; outcome == WIN_A && number < params->attack_count; number++) {
        if (params->attacks[number].needs_roll && !game->fourth_earned)
            break;
        outcome = play_attack(game, number);
    }
    return outcome;
}

FLATTEN void PLAY_COPY(drift_2002_play)(void *restrict prepared, Rng *rng, const Narrator *narrator,
                                        GameResult *restrict result) {
    Game *game = prepared;
    game->rng = *rng;
    game->metrics = result->metrics;
    game->story = narrator ? drift_2002_story_begin(game, narrator) : NULL;
    begin_game(game);
    result->outcome = play_attacks(game);
    if (result->outcome == WIN_B)
        overrun(game);
    count_survivors(game);
    TELL(game, drift_2002_story_end, result->outcome);
    *rng = game->rng;
}
