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
    int each_face = unit->effective * WORTH_OF_A_FACE;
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

// Of two as urgent the nearer, and then the earlier in its army.
static inline Unit *best_target(const Field *field, const Unit *unit, const Firepower *fire,
                                bool checks_sight) {
    const Army *enemy = &field->armies[!unit->side];
    bool nearest = field->armies[unit->side].force->tactics.target == NEAREST;
    int best = NOBODY;
    for (NearbyUnits near = units_within(enemy, unit->square, unit->range); any_left(&near);) {
        UnitGap seen = take_next(&near);
        const Unit *target = &enemy->units[seen.index];
        int merit = nearest ? 0 : urgency(target, volley_worth(fire, target, seen.gap));
        int rank = if_else(target->melee, NOBODY, rank_of(merit - seen.gap, seen.index));
        if (!checks_sight || (rank > best && in_sight(field, unit->at, target->at)))
            best = greatest(best, rank);
    }
    return best == NOBODY ? NULL : &enemy->units[index_of(best)];
}

// The best target is seldom hidden, so lines of sight are left until last.
NOINLINE static Shot choose_target(const Field *field, const Unit *unit) {
    const Firepower fire = firepower_of(field, unit);
    Unit *target = best_target(field, unit, &fire, false);
    if (target && !in_sight(field, unit->at, target->at))
        target = best_target(field, unit, &fire, true);
    return (Shot){target, target ? volley_worth(&fire, target, gap_between(unit, target)) : 0};
}

static inline int estimated_bonus(const Field *field, const Unit *unit, const Unit *foe) {
    bool rides = unit->row->type == CAVALRY && is_open(unit->square) && is_open(foe->square);
    return one_if(unit->row->bonus) * field->params->melee.advantage +
           one_if(rides) * field->params->melee.cavalry;
}

// The enemy's expected loss in the first round, less the unit's own. Those who join a melee are
// taken to be spare figures.
static inline int charge_profit(const Field *field, const Unit *unit, const Unit *target) {
    int own = ready_count(unit), theirs = mask_count(present_figures(target));
    if (target->melee)
        return least(own, theirs) * WORTH_OF_A_SPARE / 2;
    int fights = least(own, theirs), down = theirs - ready_count(target);
    int bonuses =
        fights * (estimated_bonus(field, unit, target) - estimated_bonus(field, target, unit)) +
        least(down, fights) * field->params->melee.advantage;
    return bonuses * WORTH_OF_A_BONUS + clamp(own - theirs, -fights, fights) * WORTH_OF_A_SPARE;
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
    int best = rank_of(0, with->index);
    for (NearbyUnits near = units_within(army, with->square, field->params->move.marker);
         any_left(&near);) {
        int index = take_next(&near).index;
        const Unit *unit = &army->units[index];
        best = greatest(best, rank_of(if_else(unit->markers[kind], 0, need_of(unit, kind)), index));
    }
    return merit_of(best) > need_of(with, kind) ? &army->units[index_of(best)] : with;
}
