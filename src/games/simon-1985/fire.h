// Volleys (S14).
#pragma once

#include "games/simon-1985/wounds.h"

// Spends the rounds, and returns whether they hit.
static inline bool fire_volley(Game *game, Man *man, int rounds, int chance) {
    bool hit = percent_roll(&man->luck[TO_HIT], chance);
    man->record.rounds -= rounds;
    game->metrics[VOLLEYS + man->side]++;
    COUNT_IF(game, HITS + man->side, hit);
    game->metrics[ROUNDS_SPENT + man->side] += rounds;
    if (UNLIKELY(man->record.rounds == 0)) {
        game->metrics[OUT_OF_ROUNDS + man->side]++;
        note_if_eager(game, man);
    }
    return hit;
}

static inline void fire(Game *game, Man *man, Man *target, int rounds, int chance) {
    TELL(game, simon_tell_volley, man, rounds,
         range_of(&game->tables.field, square_between(man->at, target->at)));
    if (!fire_volley(game, man, rounds, chance))
        return;
    wound(game, target, BY_FIRE);
    bool fell = game->params->fall_check == CHECK_EVERY_WOUND && !stays_up(game, target, BY_FIRE);
    if (UNLIKELY(fell || target->out))
        update_view(game);
}
