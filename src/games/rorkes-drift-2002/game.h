// One game in progress, and what it measures.
#pragma once

#include "dice/pool.h"
#include "games/rorkes-drift-2002/handful.h"
#include "games/rorkes-drift-2002/impi.h"
#include "rules/play.h"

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

enum { SURE_EDGE = DIE, LOSS_SHIFT = 16 };

typedef struct {
    const uint32_t *halves;         // for roll_handful()
    Pool fights[2 * SURE_EDGE + 1]; // wins and (above LOSS_SHIFT) losses, by the defenders' edge
    int longest_range;
    int skill[GRADES]; // added to a man's firing and fighting
    Garrison muster;   // the garrison before the first attack
    // The lift of a shot: by distance, whether in a volley, and the man's grade.
    Handful to_hit[LONGEST_LANE + 1][2][GRADES];
} Charts;

// What a place has seen this turn, for the story alone.
typedef struct {
    int shot, cut_down, pins, killed, serious, light, sniped, broke_in;
    Mask arrived, ran_dry;
} News;

enum { NAMED_HEROES = 2, NAMED_FIGURES = FIRST_SECTION + NAMED_HEROES };
typedef enum { STANDING, DOWN, DEAD } Fate;

// The figures that the story knows by name: those who are a group by themselves, then the heroes.
typedef struct {
    struct {
        Fate fate;
        int place;
    } falls[NAMED_FIGURES]; // this turn's
    struct {
        Fate fate;
        int group;
    } heroes[NAMED_HEROES];
} Cast;

typedef struct {
    const Drift2002Params *params;
    const Narrator *narrator;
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
    uint8_t unit_dice[MOST_UNITS + HANDFUL]; // this turn's rolls to act, which no tactic sees
    Mask zulu_extras, british_extras;        // who has had an extra turn this turn

    Garrison british;
    Impi zulus;
    News news[PLACES];
    Cast cast;
    Charts charts;
} Game;

static inline int d6(Game *game) {
    return roll_die(&game->rng, DIE);
}

void *drift_2002_prepare(const Settings *settings, PrepareContext context);
DECLARE_PLAY(drift_2002_play);
