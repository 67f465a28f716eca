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

// Each attack has dice of its own for each of these purposes, so that variants of a game keep the
// same luck after they have begun to differ.
typedef enum {
    FOR_MAP,
    FOR_ZULU_POINTS,
    FOR_BRITISH_POINTS,
    FOR_AMMUNITION,
    FOR_FATIGUE,
    FOR_UNITS,
    FOR_BAG,
    FOR_EXTRA_TURNS,
    FOR_SNIPERS,
    FOR_SNIPERS_HITS,
    FOR_ZULU_FIGHTS,
    FOR_BRITISH_FIGHTS,
    FOR_WOUNDS,
    FOR_BLAZES,
    FOR_RESOLVE,
    FOR_SURGERY,
    FOR_INDUNAS,
    FOR_FOURTH,
    FOR_FIRE, // and one more for each group after the first
    PURPOSES = FOR_FIRE + MOST_GROUPS
} Purpose;

typedef struct Story Story;

typedef struct {
    const Drift2002Params *params;
    Story *story;
    Rng rng; // only starts the dice of each attack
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

    Rng dice[PURPOSES];
    Garrison british;
    Impi zulus;
    Tables tables;
} Game;

static inline void take_fresh_dice(Game *game) {
    uint64_t key = rng_next(&game->rng);
    for (int i = 0; i < FOR_FIRE + game->british.group_count; i++)
        game->dice[i] = rng_for_game(key, (uint64_t)i);
}

static inline int d6(Game *game, Purpose purpose) {
    return roll_die(&game->dice[purpose], DIE_FACES);
}

// The yard's armed men fill the redoubt in the order of their groups.
static inline int room_in_redoubt(const Game *game, int place) {
    return place == YARD && game->british.redoubt == BUILT ? game->params->redoubt.holds : 0;
}
