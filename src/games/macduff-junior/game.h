// One game in play.
#pragma once

#include "games/macduff-junior/field/deploy.h"
#include "games/macduff-junior/field/field.h"
#include "games/macduff-junior/field/fighters.h"

enum {
    UNITS_LEFT_A = COMMON_METRICS,
    UNITS_LEFT_B,
    CHARGES,
    ENDED_BY_RETREAT,
    ENDED_BY_SURRENDER,
    ENDED_BY_DESTRUCTION,
    ENDED_BY_NIGHTFALL,
    DEAD_BY_FIRE,
    DEAD_OF_WOUNDS,
    DEAD_IN_MELEE,
    VOLLEYS,
    FIGURES_WOUNDED,
    FIGURES_PINNED,
    FIGURES_RECOVERED,
    SAVED_BY_COVER,
    STRETCHER_RECOVERIES,
    MORALE_TESTS,
    MORALE_FAILURES,
    UNITS_FLED,
    ARMY_TESTS,
    INITIATIVE_A,
    INITIATIVE_B,
    JOKERS,
    MACDUFF_METRICS
};

enum { IN_ORDER_A = COMMON_GAUGES, IN_ORDER_B, OBJECTIVE_A, OBJECTIVE_B, MACDUFF_GAUGES };

// What a roll on the table of effects does to a figure.
typedef enum { UNHURT, PINNED, WOUNDED, DEAD, SAVED, EFFECTS } Effect;

// As a ladder of ifs from DEAD down, since the scores are checked to be in order.
static inline Effect effect_of(const MacduffParams *params, int roll) {
    return (Effect)((roll >= params->effect.pinned_on) + (roll >= params->effect.wounded_on) +
                    (roll >= params->effect.dead_on));
}

// How an army stands at the end of a turn.
typedef enum { FIGHTS_ON, RETREATS, SURRENDERS, DESTROYED } ArmyState;

// The armies as they stand before the first turn.
typedef struct {
    Viewpoint views[2];
    Unit *units[2];
} StartingArmies;

typedef struct Story Story;

typedef struct {
    const MacduffParams *params;
    Field field;
    StartingArmies starts[MIRRORINGS];
    Deck deck;
    int acting;     // the side whose turn it is
    int last_melee; // the number of the latest to begin, or 0
    Fighter *fighters[2];
    const Fighter **losers;              // of a round of melee
    int16_t net_bonuses[TRAITS][TRAITS]; // the bonus of one fighter, less that of the other
    Rng *rng;
    int32_t *metrics;
    Story *story; // NULL unless the game is being told
} Game;

void macduff_reset(Game *game, int mirroring); // for its first turn

static inline int d6(Game *game) {
    return roll_die(game->rng, DIE_FACES);
}
