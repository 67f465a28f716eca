// Volleys (S14).
#pragma once

#include "rules/simon-1985/wounds.h"

// Spends the rounds, and returns whether they hit.
ALWAYS_INLINE bool loose_volley(Game *game, Man *man, const Man *target, int rounds, int range) {
    int skill = marksmanship(game->rules, man->side, man->record.points[STRIKE], range);
    bool hit = percent_roll(&game->rng, hit_chance(game->rules, skill, rounds, target->covered));
    man->record.rounds -= rounds;
    game->metrics[VOLLEYS + man->side]++;
    game->metrics[HITS + man->side] += hit;
    game->metrics[ROUNDS_SPENT + man->side] += rounds;
    game->metrics[OUT_OF_ROUNDS + man->side] += man->record.rounds == 0;
    return hit;
}

ALWAYS_INLINE void fire(Game *game, Man *man, Man *target, int rounds) {
    int range = range_of(&game->field, square_between(man->at, target->at));
    TELL(game, skirmish_tell_volley, man, rounds, range);
    if (!loose_volley(game, man, target, rounds, range))
        return;
    wound(game, target, BY_FIRE);
    bool fell = game->rules->fall_check == CHECK_EVERY_WOUND && !stays_up(game, target, BY_FIRE);
    if (UNLIKELY(fell || target->out))
        survey(game);
}
