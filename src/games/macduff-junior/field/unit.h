// A unit, and the state of each of its figures.
#pragma once

#include "games/macduff-junior/field/route_cache.h"

typedef enum { COMMANDER, STRETCHER, MARKER_KINDS } MarkerKind;

// Some members are narrow, so that a unit fits two cache lines.
typedef struct {
    Mask alive, wounded, pinned; // a bit for each figure; none is both wounded and pinned
    Mask away;                   // stragglers, each on his own square
    uint16_t *lies_at;           // those squares
    const UnitRow *row;
    Square square;
    int at;
    int side, index;
    int strength, effective;
    int steady_with; // the fewest effective figures with which it need not test
    int range, close_range;
    MoveClass move_class, deployed_class;
    const Region *regions; // where it could go in time, enemies aside
    bool marching;         // in column, in the saddle or limbered
    bool fled;
    bool waiting;     // to arrive; until then its square is its entry
    uint8_t melee;    // the number of the melee that it is in, or 0: see set_melee()
    int shaking_hits; // hits in this round that left it under half effective
    int halted;       // ends of its side's turns until it may act again
    int actions;      // in this turn
    uint8_t markers[MARKER_KINDS];
    uint16_t goal; // remembered by the tactics, as is the next
    int turns_waited;
} Unit;

static inline Mask down_figures(const Unit *unit) {
    return unit->wounded | unit->pinned;
}

static inline Mask present_figures(const Unit *unit) {
    return unit->alive & ~unit->away;
}

// Those who can move and shoot with the unit.
static inline Mask ready_figures(const Unit *unit) {
    return present_figures(unit) & ~down_figures(unit);
}

static inline Mask effective_figures(const Unit *unit) {
    return unit->alive & ~down_figures(unit);
}

// The wounded and pinned who are still with the unit.
static inline Mask down_and_present(const Unit *unit) {
    return down_figures(unit) & ~unit->away;
}

static inline Mask wounded_and_present(const Unit *unit) {
    return unit->wounded & ~unit->away;
}

// These three leave the count of effective figures to the caller.
static inline void remove_figures(Unit *unit, Mask figures) {
    unit->alive &= ~figures;
    unit->wounded &= ~figures;
    unit->pinned &= ~figures;
    unit->away &= ~figures;
}

static inline void wound_figures(Unit *unit, Mask figures) {
    unit->wounded |= figures;
    unit->pinned &= ~figures;
}

static inline void pin_figures(Unit *unit, Mask figures) {
    unit->pinned |= figures;
}

// They stay on the unit's square when it moves.
static inline void leave_behind(Unit *unit, Mask figures) {
    unit->away |= figures;
    for (Mask rest = figures; rest; rest = all_but_first(rest))
        unit->lies_at[first_of(rest)] = (uint16_t)unit->at;
}

static inline int ready_count(const Unit *unit) {
    return mask_count(ready_figures(unit));
}

static inline void recount(Unit *unit) {
    unit->effective = mask_count(effective_figures(unit));
}

static inline bool is_shaken(const Unit *unit) {
    return unit->effective < unit->steady_with;
}

static inline bool has_formations(const UnitRow *row) {
    return row->type != CAVALRY && (row->type != INFANTRY || row->troops != NATIVE);
}

static inline MoveClass move_class_of(const UnitRow *row, bool marching) {
    if (row->type == GUN)
        return marching ? LIMBER : UNLIMBERED;
    if (row->type == CAVALRY || (row->type == MOUNTED_INFANTRY && marching))
        return HORSE;
    if (row->troops == NATIVE)
        return NATIVE_FOOT;
    if (row->troops == REGULAR)
        return marching ? REGULAR_COLUMN : REGULAR_LINE;
    return marching ? IRREGULAR_COLUMN : IRREGULAR_LINE;
}

static inline void set_formation(Unit *unit, bool marching) {
    unit->marching = marching;
    unit->move_class = move_class_of(unit->row, marching);
}

// The worst going that a unit of this arm can enter on the march.
static inline Going worst_going(Arm arm) {
    return arm == GUN ? GOOD : arm == INFANTRY ? DIFFICULT : BROKEN;
}

// A scenario may also emplace a gun in broken ground, and start mounted infantry on foot.
static inline Going worst_given_going(Arm arm) {
    return arm == GUN || arm == CAVALRY ? BROKEN : DIFFICULT;
}
