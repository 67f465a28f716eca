// All that a player may see. The deck and the dice are not here: they are the Game's.
#pragma once

#include "games/macduff-junior/field/positions.h"
#include "games/macduff-junior/field/unit.h"

typedef struct {
    Unit *units;
    Unit **standing; // those on the table, in the same order
    int count, standing_count;
    int spears;        // how many on the table have no firearms
    int on_objective;  // and how many stand on the objective
    int steady_with;   // the fewest units in good order with which it need not test
    int starters;      // so many of the first units began on the table; the rest are late
    int remaining;     // on the table or yet to arrive
    uint32_t rows_due; // a bit for each row of late units whose time has come
    Positions positions;
    const Viewpoint *view;
    const Force *force;
    Unit *markers[MARKER_KINDS][MOST_MARKERS]; // the unit that each is with
} Army;

typedef struct {
    const MacduffParams *params;
    Map map;
    Allowances allowances;
    RouteCache *routes;
    int16_t *occupants; // of each square: 0, or the occupant_code() of the unit there
    Army armies[2];
    int turn;
    int64_t work_budget;
} Field;

static inline int16_t occupant_code(int side) {
    return (int16_t)(side + 1);
}

static inline void add_work(const Field *field, int steps) {
    field->routes->work += steps;
}

static inline bool is_over_budget(const Field *field) {
    return field->routes->work > field->work_budget;
}

static inline bool is_on_table(const Unit *unit) {
    return unit->alive && !unit->fled && !unit->waiting;
}

static inline int gap_between(const Unit *one, const Unit *other) {
    return bands_apart(one->square, other->square);
}

// Its move in good going.
static inline int pace_of(const Field *field, const Unit *unit) {
    return field->allowances.bands[unit->move_class][GOOD];
}

static inline bool in_sight(const Field *field, int from, int to) {
    return can_see(field->routes, &field->map, from, to);
}

static inline void set_melee(Field *field, Unit *unit, int melee) {
    unit->melee = field->armies[unit->side].positions.melees[unit->index] = (uint8_t)melee;
}

static inline Selection units_in_melee(const Army *army, int melee) {
    return positions_in_melee(&army->positions, melee);
}

static inline Selection units_within(const Army *army, Square from, int bands) {
    return positions_within(&army->positions, from, bands);
}

// Of two as near, the one more nearly straight ahead or abreast. There must be one.
static inline Unit *nearest_enemy(const Field *field, const Unit *unit) {
    const Army *enemy = &field->armies[!unit->side];
    const Viewpoint *view = field->armies[unit->side].view;
    return &enemy->units[nearest_position(&enemy->positions, unit->square, view)];
}

// Ranks a unit that this side might choose.
static inline Rank rank_for(const Field *field, int side, const Unit *unit, int merit) {
    return rank_of(merit, place_in_view(field->armies[side].view, unit->square), unit->index);
}

static inline Unit *unit_ranked(const Army *army, Rank rank) {
    return rank == NOBODY ? NULL : &army->units[index_of(rank)];
}

static inline bool can_move(const Field *field, const Unit *unit) {
    bool waits = field->params->stragglers == UNIT_WAITS && down_figures(unit);
    return ready_figures(unit) && !waits;
}

// The figures who can fire from the unit as it stands.
static inline int firers(const Field *field, const Unit *unit) {
    int on_the_march = unit->row->type == INFANTRY ? field->params->fire.column_figures : 0;
    return unit->marching ? least(ready_count(unit), on_the_march) : ready_count(unit);
}

static inline bool can_shoot_at(const Field *field, const Unit *unit, const Unit *target) {
    return gap_between(unit, target) <= unit->range && !target->melee && !unit->melee &&
           in_sight(field, unit->at, target->at);
}

static inline bool holds_objective(const Army *army) {
    for (int i = 0; army->on_objective && i < army->standing_count; i++)
        if (army->standing[i]->square.objective && ready_figures(army->standing[i]))
            return true;
    return false;
}

static inline bool has_wounded(const Army *army) {
    Mask wounded = 0;
    for (int i = 0; i < army->standing_count; i++)
        wounded |= army->standing[i]->wounded;
    return wounded;
}
