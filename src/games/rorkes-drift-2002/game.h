// One game in progress, and what it measures.
#pragma once

#include "dice/pool.h"
#include "games/rorkes-drift-2002/tactics.h"

enum {
    WOUNDED = COMMON_METRICS,
    ATTACKS,
    BREACHES,
    DEFENDERS_LEFT,
    WALKING_WOUNDED,
    CAPPED_ATTACKS,
    KILLED_IN_MELEE,
    KILLED_BY_SNIPERS,
    KILLED_BY_FIRE,
    DIED_IN_SURGERY,
    KILLED_HELPLESS,
    WOUNDS_IN_MELEE,
    WOUNDS_BY_SNIPERS,
    TREATED,
    PATCHED_UP,
    ZULUS_SHOT,
    PINS,
    BUILDINGS_BURNT,
    PATIENT_DIED,
    OUT_OF_AMMUNITION,
    ZULU_POINTS_ROLLED,
    ON_ACTIVATION,
    ON_RESOLVE,
    ON_FIRST_ATTACK,
    ON_ZULU_TURNS,
    ON_SNIPERS,
    FOURTH_ATTACKS,
    BRITISH_POINTS_ROLLED,
    ON_PATIENT,
    ON_REDOUBT,
    ON_REDEPLOYING,
    ON_BARRICADES,
    ON_EARLY_MOVES,
    ON_BRITISH_TURNS,
    ON_HEROES,
    DRIFT_2002_METRICS
};

enum { GAUGE_HURT = COMMON_GAUGES, GAUGE_BRITISH_POINTS, GAUGE_ZULU_POINTS, GAUGE_INDUNAS };

typedef enum { BY_SPEAR, BY_SNIPER } Cause;

enum { SURE_EDGE = DIE_FACES, LOSS_SHIFT = 16 }; // a defender with an edge of SURE_EDGE always wins

typedef struct {
    const uint32_t *halves;         // for roll_packed()
    Pool fights[2 * SURE_EDGE + 1]; // wins and (above LOSS_SHIFT) losses, by the defenders' edge
    int longest_range;
    int skill[GRADES]; // added to a man's firing and fighting
    Garrison garrison; // before the first attack
    // The score that a shot needs: by distance, whether in a volley, and the man's grade.
    PackedDice to_hit[LONGEST_LANE + 1][2][GRADES];
    TargetRanks target_ranks;
    Table induna_dice, officer_dice, fourth_dice, ammunition[MOST_ATTACKS]; // for roll_any()
} Tables;

typedef struct Story Story;

typedef struct {
    const Drift2002Params *params;
    Story *story;
    Rng rng;
    int32_t *metrics;
    int work;

    const Attack *attack;
    int turn;               // in this attack
    int sight, close_range; // how far the British can fire, and how much of that is close
    int acts_on;            // the roll that a Zulu unit needs in this attack
    bool alarm;             // whether the sections may move
    bool fourth_ahead;      // whether the roll for a further attack is still to come
    bool fourth_earned;
    uint8_t unit_dice[MOST_UNITS + PACKED_DICE]; // this turn's rolls to act, which no tactic sees
    Mask zulu_extras, british_extras;            // who has had an extra turn this turn

    Garrison british;
    Impi zulus;
    Tables tables;
} Game;

static inline int d6(Game *game) {
    return roll_die(&game->rng, DIE_FACES);
}

// The yard's armed men fill the redoubt in the order of their groups.
static inline int room_in_redoubt(const Game *game, int place) {
    return place == YARD && game->british.redoubt == BUILT ? game->params->redoubt.holds : 0;
}
