// The parameters, as a scenario sets them.
#pragma once

#include "rules/play.h"

enum {
    LONGEST_SIDE = 200, // of the map, in squares
    MAP_SIZE = LONGEST_SIDE * (LONGEST_SIDE + 2),
    MOST_GROUNDS = 32,
    MOST_ROWS = 32,    // in an army's list
    MOST_UNITS = 200,  // in an army
    MOST_FIGURES = 60, // in a unit: each is a bit of a Mask
    MOST_MARKERS = 20,
};

typedef enum { GOOD, BROKEN, DIFFICULT, IMPASSABLE, OFF_TABLE, GOINGS } Going;
typedef enum { NORTH, EAST, SOUTH, WEST, NO_EDGE } Edge;
typedef enum { INFANTRY, CAVALRY, MOUNTED_INFANTRY, GUN, ARMS } Arm;
typedef enum { REGULAR, IRREGULAR, NATIVE } Troops;

typedef struct {
    char name[NAME_SIZE];
    char symbol[8];
    Going going;
    bool cover, blocks_sight, objective;
} Ground;

typedef struct {
    char name[NAME_SIZE];
    Arm type;
    Troops troops;
    int count;
    bool firearms, bonus;
    char at[16];
    int figures_missing;
    int arrival_turn, arrival_roll; // both are 0 for a unit that starts on the table
} UnitRow;

static inline bool is_late(const UnitRow *row) {
    return row->arrival_turn || row->arrival_roll;
}

// The first in which it may arrive, or 0.
static inline int first_turn_of(const UnitRow *row) {
    return greatest(row->arrival_turn, is_late(row));
}

typedef struct {
    enum { BY_GROUND, IN_LINE, MASSED, IN_SQUARE } deployment;
    enum { BALANCED, HOLD, RUSH, SUPPORT } orders;
    enum { MARCH_THEN_DEPLOY, ALWAYS_DEPLOYED } formation;
    enum { BREAK_UNIT, NEAREST } target;
    enum { REGROUP, PRESS_ON } when_shaken;
    enum { BEST_PAIRING, RANDOM_PAIRING } pairing;
    enum { NEEDIEST, FIXED } markers;
    enum { FIRE_AT_ONCE, CLOSE_FIRST } against_cover;
} Tactics;

typedef struct {
    char name[NAME_SIZE];
    Edge edge;
    bool imperial;
    int commanders, stretchers;
    Tactics tactics;
    UnitRow rows[MOST_ROWS];
    int row_count;
} Force;

typedef struct {
    int red, black, jokers;
} Deck;

typedef struct {
    int game_turns;
    Deck deck;
    struct {
        unsigned loses_action, gains_action, clears_pins;
    } joker;
    int figures[ARMS];
    int band_inches;
    struct {
        int native, column, deployed, difficult, limbered, horse, horse_broken, charge, marker;
    } move;
    struct {
        int rifle, cannon, carbine;
        double close;
    } range;
    struct {
        int close_hit, long_hit, column_figures;
    } fire;
    struct {
        int dead_on, wounded_on, pinned_on, stretcher;
        unsigned cover_saves;
    } effect;
    struct {
        int advantage, cavalry;
    } melee;
    struct {
        double test_below;
        int stands_on, commander;
    } morale;
    struct {
        double test_below;
        int fights_on;
    } army_morale;
    int deploy_depth, arrival_spread;

    enum { BANDS, INCHES } range_unit;
    enum { EFFECTIVE_FIRST, ANY_FIGURE } hit_allocation;
    enum { LEFT_BEHIND, UNIT_WAITS } stragglers;
    enum { EFFECT_DIE, TO_HIT_DIE } cover_die;
    bool cover_recovery;
    enum { SINGLE, STACKING } melee_bonus;
    enum { PINNED_FIGURE, PINNED_UNIT } pinned_bonus;
    enum { AFTER_ROLL, BEFORE_ROLL } gang_choice;
    enum { PER_VOLLEY, PER_HIT } morale_retest;
    enum { HALF_EFFECTIVE, NOT_RETREATING } good_order;

    Force forces[2];
    Ground legend[MOST_GROUNDS];
    int ground_count;
    char map[MAP_SIZE];
} MacduffParams;

DECLARE_GAME(macduff);

// What the symbol means in the built-in legend, or NULL.
const Ground *macduff_builtin_ground(char symbol);
