// One game in play.
#pragma once

#include "games/macduff-junior/deploy.h"
#include "games/macduff-junior/field.h"
#include "rules/play.h"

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

// What a roll on the table of effects does to a figure.
typedef enum { UNHURT, PINNED, WOUNDED, DEAD, SAVED, EFFECTS } Effect;

// How an army stands at the end of a turn.
typedef enum { FIGHTS_ON, RETREATS, SURRENDERS, DESTROYED } Resolve;

typedef struct {
    int red, black, jokers;
} Deck;

// All that bears on a figure's bonus in melee, as one number.
enum {
    EXPOSED = 1, // its opponent has a pinned enemy
    IN_THE_OPEN = 2,
    RIDER = 4,
    ADVANTAGE = 8, // for each of its own: a character, its unit's bonus
    TRAITS = 3 * ADVANTAGE,
};

// One figure in a melee.
typedef struct {
    Unit *unit;
    int figure, traits;
} Fighter;

enum { FILE_OF_FIGHTERS = 8 }; // how many are lined up at once

// The armies as they stand before the first turn.
typedef struct {
    Frame frames[2];
    Unit *units[2];
} Opening;

typedef struct Game Game;

struct Game {
    Field field;
    Opening openings[HANDS];
    Deck deck;
    int acting; // the side whose turn it is
    int melees; // begun so far
    Fighter *fighters[2];
    const Fighter **losers;        // of a round of melee
    int16_t edges[TRAITS][TRAITS]; // the bonus of one fighter, less that of the other
    Rng *rng;
    int32_t *metrics;
    const Narrator *narrator;
    struct Story *story;
};

void *macduff_prepare(const Settings *settings, PrepareContext context);
void macduff_set_out(Game *game, int hands);
DECLARE_PLAY(macduff_play);

static inline int d6(Game *game) {
    return roll_die(game->rng, DIE);
}
