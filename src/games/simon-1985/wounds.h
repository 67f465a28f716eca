// Wounds, falls and leaving the fight.
#pragma once

#include "games/simon-1985/story.h"

static inline void end_bout(Game *game, Bout *bout) {
    bout->attacker->charging = false;
    if (bout->closed) {
        bout->attacker->fights--;
        bout->defender->fights--;
    }
    update_figure(game, bout->attacker);
    update_figure(game, bout->defender);
    game->bouts_ended = true;
    bout->attacker = bout->defender = NULL;
}

static inline void end_bouts_of(Game *game, const Man *man) {
    for (Bout *bout = game->bouts; bout < game->bouts + game->bout_count; bout++)
        if (bout->attacker == man || bout->defender == man)
            end_bout(game, bout);
}

static inline void stop_charge(Game *game, const Man *man) {
    for (Bout *bout = game->bouts; bout < game->bouts + game->bout_count; bout++)
        if (bout->attacker == man && !bout->closed) {
            game->metrics[CHARGES_STOPPED]++;
            end_bout(game, bout);
        }
}

NOINLINE FLATTEN static void put_out(Game *game, Man *man, Cause cause) {
    man->out = true;
    COUNT_IF(game, CHARGES_STOPPED, man->charging);
    end_bouts_of(game, man);
    take_off(game, man);
    game->metrics[CASUALTIES_A + man->side]++;
    game->metrics[MEN_OUT + (int)cause * BOTH_SIDES + man->side]++;
    TELL(game, simon_tell_fall, man, cause);
}

// Tests STRENGTH, and returns whether the man keeps his feet (S31).
static inline bool stays_up(Game *game, Man *man, Cause cause) {
    if (man->out)
        return false;
    if (passes_test(&man->luck[TO_STAY_UP], game->params, man->record.points[STRENGTH]))
        return true;
    if (game->params->fall_effect == FALLEN_OUT) {
        put_out(game, man, cause);
        return false;
    }
    man->down = man->side == game->playing ? 2 : 1; // the card in play is not his next
    update_figure(game, man);
    stop_charge(game, man);
    TELL(game, simon_tell_fall, man, cause);
    return false;
}

// S18 and S19.
static inline void wound(Game *game, Man *man, Cause cause) {
    DiceStream *luck = &man->luck[FOR_WOUNDS];
    Attribute where = roll_location(luck, game->params);
    int lost = least(stream_roll_any(luck, &game->params->wound_dice, &game->tables.wound_dice),
                     man->record.points[where]);
    man->record.points[where] -= lost;
    man->aimed_after = 0;
    note_if_eager(game, man);
    game->metrics[POINTS_LOST + (int)where * BOTH_SIDES + man->side] += lost;
    TELL(game, simon_tell_wound, man, where, lost, cause);
    if (UNLIKELY(man->record.points[STRENGTH] == 0))
        put_out(game, man, cause);
}
