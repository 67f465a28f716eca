// A player's rough reckoning of what a volley or a charge is worth, in 36ths of a figure.
#pragma once

#include "rules/macduff-junior/paths.h"

enum {
    WORTH_OF_A_PIP = 11,   // to one figure in melee, of +1
    WORTH_OF_A_SPARE = 12, // of a second figure against one
    WORTH_OF_A_FACE = 4,   // to one firer, of each face that hits a target in the open
};

typedef struct {
    Unit *target;
    int worth;
} Shot;

static inline int volley_worth(const Field *field, const Unit *unit, const Unit *target) {
    const MacduffParams *params = field->params;
    bool close = gap_between(unit, target) <= unit->close_range;
    int faces = clamp(DIE + 1 - (close ? params->fire.close_hit : params->fire.long_hit), 0, DIE);
    return unit->effective * faces * WORTH_OF_A_FACE >> target->square.cover;
}

// To break a unit is to bring it under half, so the fewer hits that needs the better. One that is
// already under half counts for little, since it no longer holds its army together.
static inline int urgency(const Unit *unit, const Unit *target, int worth) {
    enum { SCALE = 1024 };
    int hits_needed =
        is_shaken(target) ? 2 * target->strength : target->effective - target->steady_with + 1;
    return worth * SCALE / (hits_needed + target->steady_with + 1) - gap_between(unit, target);
}

static inline Shot choose_target(const Field *field, const Unit *unit) {
    const Army *enemy = &field->armies[!unit->side];
    bool nearest = field->armies[unit->side].force->tactics.target == NEAREST;
    Shot shot = {0};
    int best = INT32_MIN;
    uint8_t near[MOST_UNITS];
    for (int i = 0, count = units_within(enemy, unit->square, unit->range, near); i < count; i++) {
        Unit *target = enemy->units + near[i];
        int worth = volley_worth(field, unit, target);
        int rank = nearest ? -gap_between(unit, target) : urgency(unit, target, worth);
        if (rank > best && can_shoot_at(field, unit, target))
            best = rank, shot = (Shot){target, worth};
    }
    return shot;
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
        return unit->wounded ? mask_count(unit->wounded) : 0;
    if (unit->halted || is_shaken(unit))
        return 0;
    return 1 + unit->strength - unit->effective + (unit->melee ? unit->strength : 0);
}

static inline Unit *neediest_unit(const Field *field, Unit *with, MarkerKind kind) {
    const Army *army = &field->armies[with->side];
    Unit *best = with;
    int greatest_need = need_of(with, kind);
    uint8_t near[MOST_UNITS];
    int count = units_within(army, with->square, field->params->move.marker, near);
    for (int i = 0; i < count; i++) {
        Unit *unit = army->units + near[i];
        int need = need_of(unit, kind);
        if (need > greatest_need && !(kind == STRETCHER ? unit->stretchers : unit->commanders))
            best = unit, greatest_need = need;
    }
    return best;
}
