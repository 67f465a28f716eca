// A player's estimate of what a volley or a charge is worth, in 36ths of a figure.
#pragma once

#include "games/macduff-junior/field/paths.h"

enum {
    WORTH_OF_A_BONUS = 11, // to one figure in melee, of +1
    WORTH_OF_A_SPARE = 12, // of a second figure against one
    WORTH_OF_A_FACE = 4,   // to one firer, of each face that hits a target in the open
};

typedef struct {
    Unit *target;
    int worth;
} Shot;

// What a unit's volley is worth against a target in the open.
typedef struct {
    int close_range;
    int worth[2]; // at long range, and at close
} Firepower;

static inline Firepower firepower_of(const Field *field, const Unit *unit) {
    int each_face = ready_count(unit) * WORTH_OF_A_FACE;
    return (Firepower){
        unit->close_range,
        {each_face * clamp(DIE_FACES + 1 - field->params->fire.long_hit, 0, DIE_FACES),
         each_face * clamp(DIE_FACES + 1 - field->params->fire.close_hit, 0, DIE_FACES)}};
}

static inline int volley_worth(const Firepower *fire, const Unit *target, int gap) {
    return halved_if(target->square.cover, fire->worth[one_if(gap <= fire->close_range)]);
}

// To break a unit is to bring it under half, so the fewer hits that needs the better. One that is
// already under half counts for little, since it no longer holds its army together.
static inline int urgency(const Unit *target, int worth) {
    enum { SCALE = 1024 };
    int hits_needed = if_else(is_shaken(target), 2 * target->strength,
                              target->effective - target->steady_with + 1);
    return worth * SCALE / (hits_needed + target->steady_with + 1);
}

// Of two as urgent the nearer.
static inline Unit *best_target(const Field *field, const Unit *unit, const Gaps *gaps,
                                const Firepower *fire, bool checks_sight) {
    const Army *enemy = &field->armies[!unit->side];
    const Viewpoint *view = field->armies[unit->side].view;
    bool nearest = field->armies[unit->side].force->tactics.target == NEAREST;
    const Firepower heeded = nearest ? (Firepower){0} : *fire; // so all are as urgent
    Rank best = NOBODY;
    for (Selection near = free_measured_within(&enemy->positions, gaps, unit->range);
         any_left(&near);) {
        int index = take_next(&near), gap = gaps->to[index];
        const Unit *target = &enemy->units[index];
        int merit = urgency(target, volley_worth(&heeded, target, gap));
        Rank rank = rank_of(merit - gap, place_in_view(view, target->square), index);
        if (!checks_sight || (rank > best && in_sight(field, unit->at, target->at)))
            best = better_rank(best, rank);
    }
    return unit_ranked(enemy, best);
}

// The best target is seldom hidden, so lines of sight are left until last.
NOINLINE FLATTEN static Shot choose_target(const Field *field, const Unit *unit, const Gaps *gaps) {
    const Firepower fire = firepower_of(field, unit);
    Unit *target = best_target(field, unit, gaps, &fire, false);
    if (target && !in_sight(field, unit->at, target->at))
        target = best_target(field, unit, gaps, &fire, true);
    return (Shot){target, target ? volley_worth(&fire, target, gaps->to[target->index]) : 0};
}

// The figures of one side in a fight.
typedef struct {
    int figures, down;
    int with_bonus, riders; // how many have their unit's bonus, and how many ride in the open
} Body;

static inline Body body_with(Body body, const Unit *unit, Mask figures, Square foe) {
    int count = mask_count(figures);
    bool rides = unit->row->type == CAVALRY && is_open(unit->square) && is_open(foe);
    return (Body){body.figures + count, body.down + mask_count(figures & down_figures(unit)),
                  body.with_bonus + value_if(unit->row->bonus, count),
                  body.riders + value_if(rides, count)};
}

static inline Body body_in_melee(const Army *army, int melee, Square foe) {
    Body body = {0};
    for (Selection engaged = units_in_melee(army, melee); any_left(&engaged);) {
        const Unit *unit = &army->units[take_next(&engaged)];
        body = body_with(body, unit, present_figures(unit), foe);
    }
    return body;
}

// What a side's bonuses and spare figures are worth in a round. Spares are of use only if the
// best of their dice counts.
static inline int fighting_worth(const Field *field, int side, Body own, Body foe) {
    const MacduffParams *params = field->params;
    int fights = least(own.figures, foe.figures);
    int advantages = least(own.with_bonus, fights) + least(foe.down, fights);
    if (params->melee_bonus == SINGLE)
        advantages = least(advantages, fights);
    int bonuses =
        advantages * params->melee.advantage + least(own.riders, fights) * params->melee.cavalry;
    bool chooses =
        params->gang_choice == AFTER_ROLL && params->forces[side].tactics.pairing == BEST_PAIRING;
    return bonuses * WORTH_OF_A_BONUS +
           value_if(chooses, least(own.figures - fights, fights) * WORTH_OF_A_SPARE);
}

// The enemy's expected loss in a round, less the side's own.
static inline int round_profit(const Field *field, int side, Body own, Body foe) {
    return fighting_worth(field, side, own, foe) - fighting_worth(field, !side, foe, own);
}

// For one who joins a melee, it is the difference that he makes.
static inline int charge_profit(const Field *field, const Unit *unit, const Unit *target) {
    Body friends = {0}, foe = body_with((Body){0}, target, present_figures(target), unit->square);
    int without_it = 0;
    if (target->melee) {
        friends = body_in_melee(&field->armies[unit->side], target->melee, target->square);
        foe = body_in_melee(&field->armies[target->side], target->melee, unit->square);
        without_it = round_profit(field, unit->side, friends, foe);
    }
    Body own = body_with(friends, unit, ready_figures(unit), target->square);
    return round_profit(field, unit->side, own, foe) - without_it;
}

// How much a unit needs a marker. A commander is of most use where a test is likely and still
// worth passing.
static inline int need_of(const Unit *unit, MarkerKind kind) {
    if (kind == STRETCHER)
        return mask_count(wounded_and_present(unit));
    int need = 1 + unit->strength - unit->effective + if_else(unit->melee, unit->strength, 0);
    return if_else(either(unit->halted, is_shaken(unit)), 0, need);
}

static inline Unit *neediest_unit(const Field *field, Unit *with, MarkerKind kind) {
    const Army *army = &field->armies[with->side];
    Rank best = NOBODY;
    for (Selection near = units_within(army, with->square, field->params->move.marker);
         any_left(&near);) {
        const Unit *unit = &army->units[take_next(&near)];
        int need = if_else(unit->markers[kind], 0, need_of(unit, kind));
        best = better_rank(best, rank_for(field, with->side, unit, need));
    }
    Unit *neediest = &army->units[index_of(best)];
    return both(!neediest->markers[kind], need_of(neediest, kind) > need_of(with, kind)) ? neediest
                                                                                         : with;
}
