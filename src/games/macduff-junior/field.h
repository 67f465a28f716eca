// All that a player may see. The deck and the dice are not here: they are the Game's.
#pragma once

#include "games/macduff-junior/route_cache.h"
#include "games/macduff-junior/survey.h"

typedef enum { COMMANDER, STRETCHER, MARKER_KINDS } MarkerKind;

typedef struct {
    Unit *units;
    int count;
    Unit **standing; // those still on the table, in the same order
    int standing_count;
    int spears;       // how many of those have no firearms
    int on_objective; // and how many stand on the objective
    int steady_with;  // the fewest units in good order with which it need not test
    Positions positions;
    const Frame *frame;
    const Force *force;
    Unit *markers[MARKER_KINDS][MOST_MARKERS]; // the unit that each is with
} Army;

typedef struct {
    const MacduffParams *params;
    Map map;
    Allowances allowances;
    RouteCache *route_cache;
    int16_t *holders; // of each square: 0, or 1 more than the side of the unit there
    Army armies[2];
    int turn;
} Field;

static inline bool is_on_table(const Unit *unit) {
    return unit->alive && !unit->fled;
}

static inline int gap_between(const Unit *one, const Unit *other) {
    return bands_apart(one->square, other->square);
}

// Its move in good going.
static inline int pace_of(const Field *table, const Unit *unit) {
    return table->allowances.bands[unit->gait][GOOD];
}

static inline bool in_sight(const Field *table, int from, int to) {
    return can_see(table->route_cache, &table->map, from, to);
}

static inline Survey units_within(const Army *army, Square from, int bands) {
    return positions_within(&army->positions, from, bands);
}

// These two need an enemy on the table.
static inline int gap_to_enemy(const Field *field, const Unit *unit) {
    return least_gap(&field->armies[!unit->side].positions, unit->square);
}

// Of two as near, the one more nearly straight ahead or abreast.
static inline Unit *nearest_enemy(const Field *field, const Unit *unit) {
    const Army *enemy = &field->armies[!unit->side];
    return &enemy->units[nearest_position(&enemy->positions, unit->square).place];
}

static inline bool can_move(const Field *table, const Unit *unit) {
    bool waits = table->params->stragglers == UNIT_WAITS && down_figures(unit);
    return ready_figures(unit) && !waits;
}

// The figures who can fire from the unit as it stands.
static inline int firers(const Field *table, const Unit *unit) {
    if (!unit->marching)
        return ready_count(unit);
    return unit->row->type == INFANTRY
               ? least(ready_count(unit), table->params->fire.column_figures)
               : 0;
}

static inline bool can_shoot_at(const Field *table, const Unit *unit, const Unit *target) {
    return gap_between(unit, target) <= unit->range && !target->melee && !unit->melee &&
           in_sight(table, unit->at, target->at);
}

static inline bool holds_objective(const Army *army) {
    for (int i = 0; army->on_objective && i < army->standing_count; i++)
        if (army->standing[i]->square.objective && army->standing[i]->effective > 0)
            return true;
    return false;
}
