// Heliograph: a few Highlanders hold a signal post on the North West Frontier until relieved.
// From The Gauntlet no. 16 (1999). These are its parameters, metrics and gauges.
#pragma once

#include "rules/play.h"

enum {
    MOST_TURNS = 1000,
    MOST_JOCKS = 200,
    MOST_SNIPERS = 60,
    MOST_CHARGERS = 200,
    MOST_SNIPER_MISSES = 20,
    MOST_MELEE_SCORE = 100,
};

// Only sniping and melee can go on for ever. Their rounds are charged at about this many steps.
enum { STEPS_IN_A_ROUND = 100, MOST_ROUNDS = WORK_BUDGET / STEPS_IN_A_ROUND };

enum { JOCKS_WOUNDED = COMMON_METRICS, NCO_STANDING, AMMO_LEFT, RUSHES, MESSAGES };
enum { GAUGE_WOUNDS = COMMON_GAUGES, GAUGE_AMMUNITION, GAUGE_NCO };

// What a d6 does to a Jock. Below both scores it is a scratch.
typedef struct {
    int wound_on, out_on;
} WoundTable;

// The lowest roll that is more than a scratch.
static inline int least_harmful(WoundTable table) {
    return least(table.wound_on, table.out_on);
}

// The faces of the other two message dice that go with one situation.
typedef struct {
    unsigned subjects, places;
} Situation;

typedef struct {
    int jocks, watch_turns;
    enum { VICTORY_ANY_STANDING, VICTORY_NCO_STANDING } victory;

    struct {
        int message_on, pot_shot_on, attack_on, rush_on;
    } events;
    enum { GARBLED_BY_TABLE, GARBLED_UNLESS_ONE_ROW, GARBLED_NEVER } garbled;
    int garbled_bonus;
    Situation sense[DIE_FACES];

    int ammo_points, rapid_shots, hit_rush, hit_sniper;
    WoundTable when_shot, when_beaten;
    int wound_penalty;

    Dice snipers;
    int sniper_hit, sniper_misses;
    enum { LONE_SNIPER_ONE_SHOT, LONE_SNIPER_PERSISTS } lone_sniper;
    enum { MISSES_EACH, MISSES_TOGETHER } misses_counted;
    enum { OTHERS_STAY, ALL_LEAVE } sniper_killed;

    Dice chargers, dashes;
    enum { DASH_ON_2D6, DASH_ON_1D6 } dash_dice;
    enum { NERVE_BELOW, NERVE_AT_MOST } nerve;

    Dice melee_dice, nerve_dice;
    int melee_bonus, shield_save;
    double shield_chance;
    enum { SHIELDS_STOP_MELEE, SHIELDS_STOP_MELEE_AND_FIRE } shields_stop;
    enum { NERVE_AFTER, NERVE_BEFORE } melee_nerve;
    enum { GANG_UP, PAIRS } outnumbering;

    int rapid_fire_at, rapid_fire_snipers_at;
    bool return_fire;
} HeliographParams;

DECLARE_GAME(heliograph);
