// A player's rough reckoning of what a volley or a charge is worth, in 36ths of a figure.
#pragma once

#include "rules/macduff-junior/paths.h"

enum {
    WORTH_OF_A_PIP = 11,   // to one figure in melee, of +1
    WORTH_OF_A_SPARE = 12, // of a second figure against one
    WORTH_OF_A_FACE = 4,   // to one firer, of each face that hits a target in the open
};

enum { NO_MERIT = INT32_MIN, PLACES = 256 }; // a unit's place in its army fits below its merit

typedef struct {
    Unit *target;
    int worth;
} Shot;

static inline int volley_worth(const Field *field, const Unit *unit, const Unit *target) {
    const MacduffParams *params = field->params;
    bool close = gap_between(unit, target) <= unit->close_range;
    int faces = clamp(DIE + 1 - pick(close, params->fire.close_hit, params->fire.long_hit), 0, DIE);
    return unit->effective * faces * WORTH_OF_A_FACE >> target->square.cover;
}

// To break a unit is to bring it under half, so the fewer hits that needs the better. One that is
// already under half counts for little, since it no longer holds its army together.
static inline int urgency(const Unit *unit, const Unit *target, int worth) {
    enum { SCALE = 1024 };
    int hits_needed =
        pick(is_shaken(target), 2 * target->strength, target->effective - target->steady_with + 1);
    return worth * SCALE / (hits_needed + target->steady_with + 1) - gap_between(unit, target);
}

// Of two as good, the earlier in its army.
ALWAYS_INLINE Unit *best_target(const Field *field, const Unit *unit, bool minds_sight) {
    const Army *enemy = &field->armies[!unit->side];
    bool nearest = field->armies[unit->side].force->tactics.target == NEAREST;
    const int64_t none = (int64_t)NO_MERIT * PLACES + (PLACES - 1);
    int64_t best = none;
    for (Survey near = units_within(enemy, unit->square, unit->range); any_left(&near);) {
        int place = take_place(&near);
        const Unit *target = &enemy->units[place];
        int merit = nearest ? -gap_between(unit, target)
                            : urgency(unit, target, volley_worth(field, unit, target));
        int64_t rank = (int64_t)pick(target->melee, NO_MERIT, merit) * PLACES + (PLACES - 1 - place);
        if (minds_sight && rank > best && !in_sight(field, unit->at, target->at))
            continue;
        best = rank > best ? rank : best;
    }
    return best == none ? NULL : &enemy->units[~best & (PLACES - 1)];
}

// The best target is seldom hidden, so lines of sight are left until last.
static inline Shot choose_target(const Field *field, const Unit *unit) {
    Unit *target = best_target(field, unit, false);
    if (target && !in_sight(field, unit->at, target->at))
        target = best_target(field, unit, true);
    return (Shot){target, target ? volley_worth(field, unit, target) : 0};
}

static inline int pips_of(const Field *field, const Unit *unit, const Unit *foe) {
    bool rides = unit->row->type == CAVALRY && is_open(unit->square) && is_open(foe->square);
    return unit->row->bonus * field->params->melee.advantage + rides * field->params->melee.cavalry;
}

// The enemy's expected loss in the first round, less the unit's own. Those who join a melee are
// taken to be spare figures.
static inline int charge_profit(const Field *field, const Unit *unit, const Unit *target) {
    int own = ready_count(unit), theirs = mask_count(present_figures(target));
    if (target->melee)
        return least(own, theirs) * WORTH_OF_A_SPARE / 2;
    int fights = least(own, theirs), down = theirs - ready_count(target);
    int pips = fights * (pips_of(field, unit, target) - pips_of(field, target, unit)) +
               least(down, fights) * field->params->melee.advantage;
    return pips * WORTH_OF_A_PIP + clamp(own - theirs, -fights, fights) * WORTH_OF_A_SPARE;
}

// How much a unit needs a marker. A commander is of most use where a test is likely and still
// worth passing.
static inline int need_of(const Unit *unit, MarkerKind kind) {
    if (kind == STRETCHER)
        return mask_count(unit->wounded);
    int need = 1 + unit->strength - unit->effective + pick(unit->melee, unit->strength, 0);
    return pick((unit->halted != 0) | is_shaken(unit), 0, need);
}

ALWAYS_INLINE Unit *neediest_unit(const Field *field, Unit *with, MarkerKind kind) {
    const Army *army = &field->armies[with->side];
    int best = with->index, greatest_need = need_of(with, kind);
    for (Survey near = units_within(army, with->square, field->params->move.marker); any_left(&near);) {
        int place = take_place(&near);
        const Unit *unit = &army->units[place];
        int need = pick(kind == STRETCHER ? unit->stretchers : unit->commanders, 0, need_of(unit, kind));
        best = pick(need > greatest_need, place, best);
        greatest_need = greatest(greatest_need, need);
    }
    return &army->units[best];
}
