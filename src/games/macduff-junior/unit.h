// A unit, and the state of each of its figures.
#pragma once

#include "dice/mask.h"
#include "games/macduff-junior/map.h"

// The ways of moving. The first few are also those for which routes are planned.
typedef enum {
    NATIVE_FOOT,
    REGULAR_LINE,
    HORSE,
    LIMBER,
    ROUTED_GAITS,
    REGULAR_COLUMN = ROUTED_GAITS,
    IRREGULAR_LINE,
    IRREGULAR_COLUMN,
    UNLIMBERED,
    GAITS
} Gait;

// Bands that may be moved, by gait and the worst going entered.
typedef struct {
    uint8_t bands[GAITS][GOINGS];
} Allowances;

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
    Gait gait, deployed_gait;
    const struct Region *regions; // where it could go in time, enemies aside
    bool marching;                // in column, in the saddle or limbered
    bool fled;
    bool has_fought;  // in this round of melees
    int telling_hits; // taken in this one while under half effective
    int melee;        // the number of the melee that it is in, or 0
    int halted;       // ends of its side's turns until it may act again
    int actions;      // in this turn
    int commanders, stretchers;
    int goal, turns_waited; // its player's notes
} Unit;

// For a busy loop, which would be short of registers inside its caller.
#define APART static __attribute__((noinline, unused))

// As ?: but never a branch, for a condition that no processor could guess.
static inline int pick(bool condition, int if_so, int if_not) {
    return if_not ^ ((if_so ^ if_not) & -(int)condition);
}

static inline Mask only_if(bool condition, Mask figures) {
    return figures & -(Mask)condition;
}

static inline int first_figure(Mask figures) {
    return __builtin_ctzll(figures);
}

static inline Mask first_of(Mask figures) {
    return figures & -figures;
}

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

static inline int ready_count(const Unit *unit) {
    return mask_count(ready_figures(unit));
}

static inline void recount(Unit *unit) {
    unit->effective = mask_count(unit->alive & ~down_figures(unit));
}

static inline bool is_shaken(const Unit *unit) {
    return unit->effective < unit->steady_with;
}

static inline bool has_formations(const UnitRow *row) {
    return row->type != CAVALRY && (row->type != INFANTRY || row->troops != NATIVE);
}

static inline Gait gait_of(const UnitRow *row, bool marching) {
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
    unit->gait = gait_of(unit->row, marching);
}

// The worst going that a unit of this arm can enter on the march.
static inline Going worst_going(Arm arm) {
    return arm == GUN ? GOOD : arm == INFANTRY ? DIFFICULT : BROKEN;
}

// A scenario may also emplace a gun in broken ground, and start mounted infantry on foot.
static inline Going worst_given_going(Arm arm) {
    return arm == GUN || arm == CAVALRY ? BROKEN : DIFFICULT;
}
