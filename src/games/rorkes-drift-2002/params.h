// The numbers and choices of a game. params.c declares each of them.
#pragma once

#include "rules/play.h"

enum { MOST_ATTACKS = 8, MOST_RANGES = 8, MOST_UNITS = 60, MOST_SECTIONS = 50, LONGEST_LANE = 240 };

typedef enum { ALL_FRESH, CHECK_FATIGUE, ALL_TIRED } Fatigue;
typedef enum { DIE_EACH, DIE_SHARED } BritishPoints;
typedef enum { POINTS_KEEP, POINTS_LAPSE } PointsCarry;
typedef enum { ALL_ACTIONS, ONE_ACTION } ActivationActions;
typedef enum { ANY_TIME, OWN_CHIT } SpendTiming;
typedef enum { AFTER_ROLL, BEFORE_ROLL } ModifierTiming;
typedef enum { AFTER_ATTACK, AFTER_TURN } FourthRoll;

typedef enum { ENCIRCLE, THE_BACK, ONE_LANE } ZuluMapping;
typedef enum { SEEK_GAP, STRAIGHT } ZuluMovement;
typedef enum { HOLD_RESOLVE, HOARD, SPEND_AT_ONCE } ZuluSpending;
typedef enum { MATCH_THREAT, STATIC, INNER_YARD } BritishMovement;
typedef enum { NEAREST_UNPINNED, FIRE_ALWAYS, UNPINNED_IN_BAND } BritishFire;
typedef enum { ENGINEER, SPEND_NONE, HEROES_ONLY, MOBILE } BritishSpending;
typedef enum { TREAT_EVERYONE, TREAT_NOBODY } Surgery;

typedef struct {
    char name[NAME_SIZE];
    bool needs_roll, counts_ammunition, night, zulus_tired;
    Fatigue british_fatigue;
    Dice ammunition;
} Attack;

typedef struct {
    char name[NAME_SIZE];
    int up_to, hits_on;
} Range;

typedef struct {
    int fit, wounded;
} Party;

typedef struct {
    int zulu_units, unit_size, indunas, induna_lost_on;
    int sections, section_size, officers, other_leaders;
    Party hospital, storehouse;
    bool patient, surgeon, chaplain, yard_barricade;

    Dice induna_dice, officer_dice, fourth_dice;
    int fourth_turn;
    struct {
        int modifier, first_attack, zulu_turn, sniper;
        int patient, redoubt, redeploy, barricade, early_move, british_turn, hero;
    } cost;
    struct {
        int most, bonus;
    } hero;

    int lane_length, alarm_range, zulu_move, acts_on, max_turns;
    struct {
        int hits, recover_on;
    } pin;
    struct {
        int independent, always_hits_on, night_range, firelit_range;
    } fire;
    struct {
        int count, most, hits_on, wounds_on, obscured_wounds_on;
    } snipers;
    struct {
        int frontage, barricade, inner_barricade;
    } melee;
    struct {
        int bonus, holds;
        bool built;
    } redoubt;
    struct {
        int serious_on, light_on, penalty;
    } wound;
    struct {
        int every, holds_on, step;
    } resolve;
    struct {
        int penalty, fresh_on;
    } fatigue;
    struct {
        int starts_on, grows_on, between_attacks, gutted_at;
    } blaze;
    struct {
        int survives_on, recovers_on;
    } treatment;

    BritishPoints british_points;
    PointsCarry points_carry;
    ActivationActions activation_actions;
    SpendTiming spend_timing;
    ModifierTiming modifier_timing;
    FourthRoll fourth_roll;

    ZuluMapping zulu_mapping;
    ZuluMovement zulu_movement;
    ZuluSpending zulu_spending;
    bool pay_for_first_attack, stack_the_back;
    int spend_from_attack, keep_for_fourth, declare_down_to, short_ammunition, fall_back_percent;
    BritishMovement british_movement;
    BritishFire british_fire;
    BritishSpending british_spending;
    Surgery surgery;

    Attack attacks[MOST_ATTACKS];
    Range ranges[MOST_RANGES];
    int attack_count, range_count;
} Drift2002Params;

DECLARE_GAME(drift_2002);
