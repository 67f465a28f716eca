// "Rorke's Drift", Wargamer's Newsletter no. 99 (1970): the parameters, metrics and gauges.
// docs/rules/rorkes-drift-1970.md has the rules as played.
#pragma once

#include "rules/play.h"

enum { MOST_ZONES = 16, MOST_BARRICADES = 20 };

// The row of the melee table for fights inside the walls.
#define OPEN_ROW "open"

typedef struct {
    char name[NAME_SIZE];
    int zulu_dies_on, english_dies_on;
} Barricade;

typedef struct {
    char name[NAME_SIZE];
    char barricade[NAME_SIZE];
    bool ledge;
    int frontage;
} Zone;

typedef struct {
    int defenders, officers, zulus, zulu_riflemen, resurrections;
    int zulu_dead_figures, english_dead_figures, dead_per_figure;
    int volleys, fire_hit, ranks, zulu_rifle_hit, zulu_rifle_group;
    struct {
        int shots, bonus, firing_turns, reload_turns;
    } pistol;
    int ledge_penalty, ledge_bonus, two_to_one_bonus, breakthrough_margin;
    bool crossing_delay;
    int min_wave, max_turns;
    struct {
        double test_at;
        int one_round_on, fight_on;
    } morale;

    enum { COLUMNS_NAME_VICTIM, COLUMNS_NAME_ROLLER } melee_columns;
    enum { ZULU_BEHIND_WALL, ZULU_IN_OPEN } zulu_at_wall;
    enum { RIFLES_EVERY_TURN, RIFLES_VOLLEYS_ONLY } zulu_rifles_fire;

    int zones_attacked, revive_from_assault, retreat_below, reserve;
    enum { TARGET_RANDOM, TARGET_IN_ORDER } zulu_target;
    enum { REVIVE_ON_FIGHT_ON, REVIVE_ON_ANY_PASS } revive_on;

    Barricade barricades[MOST_BARRICADES];
    Zone zones[MOST_ZONES];
    int barricade_count, zone_count;
} Drift1970Params;

enum {
    DEFENDERS_LEFT = COMMON_METRICS,
    OFFICERS_KILLED,
    ASSAULTS,
    WAVES,
    WAVES_TESTED,
    BREAKTHROUGHS,
    DRIFT_1970_METRICS
};

enum { GAUGE_OFFICERS = COMMON_GAUGES, GAUGE_ENGLISH_DEAD_FIGURES, GAUGE_ZULU_DEAD_FIGURES };

DECLARE_GAME(drift_1970);
