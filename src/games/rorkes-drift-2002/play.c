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

// D16
static bool attack_comes(const Game *game, int number) {
    return number < game->params->attack_count &&
           (!game->params->attacks[number].needs_roll || game->fourth_earned);
}

static int zulus_to_face(const Game *game, int number, bool beaten_off) {
    const Drift2002Params *params = game->params;
    if (beaten_off && !attack_comes(game, number + 1))
        return 0;
    int army = params->zulu_units * params->unit_size;
    return (params->attack_count - 1 - number) * army + (beaten_off ? 0 : army - game->zulus.lost);
}

static void report_attack(const Game *game, int number, Outcome outcome, int32_t *gauges) {
    const Garrison *british = &game->british;
    gauges[STRENGTH_A] = british->strength;
    gauges[STRENGTH_B] = zulus_to_face(game, number, outcome == WIN_A);
    gauges[GAUGE_HURT] = 0;
    FOR_EACH_OF (id, british->standing & ~UNARMED)
        gauges[GAUGE_HURT] += british->groups[id].men[HURT];
    gauges[GAUGE_BRITISH_POINTS] = british->points;
    gauges[GAUGE_ZULU_POINTS] = game->zulus.points;
    gauges[GAUGE_INDUNAS] = game->zulus.indunas;
}

static Outcome play_attacks(Game *game, Course *course) {
    Outcome outcome = WIN_A;
    for (int number = 0; outcome == WIN_A && attack_comes(game, number); number++) {
        outcome = play_attack(game, number);
        if (UNLIKELY(course))
            report_attack(game, number, outcome, course_add_stage(course));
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
    result->outcome = play_attacks(game, result->course);
    if (result->outcome == WIN_B)
        overrun(game);
    count_survivors(game);
    TELL(game, drift_2002_story_end, result->outcome);
    *rng = game->rng;
}
