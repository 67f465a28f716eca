// The morale of units and of armies.
#pragma once

#include "games/macduff-junior/movement.h"

// A full move towards home, with all its figures, or from the enemy if it has no home.
static inline int end_of_retreat(const Field *field, const Unit *unit) {
    Edge home = field->armies[unit->side].force->edge;
    if (home == NO_EDGE)
        return field->armies[!unit->side].standing_count
                   ? end_of_flight(field, unit, nearest_enemy(field, unit))
                   : unit->at;
    Walk walk = walk_of(unit, field->map.size + (int)home);
    walk.leaves_table = true;
    return end_of_walk(field, &walk);
}

static inline void retreat(Game *game, Unit *unit) {
    Field *field = &game->field;
    Edge home = field->armies[unit->side].force->edge;
    int from = unit->at, to = end_of_retreat(field, unit);
    unit->away = 0;
    unit->halted = unit->side == game->acting ? 2 : 1;
    unsigned edges = field->map.squares[to].edges;
    bool at_edge = home == NO_EDGE ? edges != 0 : has(edges, (int)home);
    unit->fled = at_edge || unit->move_class == UNLIMBERED;
    if (!field->occupants[to]) // or else it has not moved, or leaves through a friend
        put_unit(field, unit, to);
    TELL(game, macduff_tell_retreat, unit, from);
    if (unit->fled) {
        game->metrics[UNITS_FLED]++;
        remove_unit(field, unit);
    }
}

static inline bool stands(Game *game, const Unit *unit) {
    const MacduffParams *params = game->params;
    game->metrics[MORALE_TESTS]++;
    return d6(game) + (unit->markers[COMMANDER] ? params->morale.commander : 0) >=
           params->morale.stands_on;
}

// After a volley or a round of melee, of whose hits so many left the unit under half effective.
static inline void test_morale(Game *game, Unit *unit, int shaking_hits) {
    reform_or_remove(game, unit);
    if (!unit->alive || shaking_hits == 0)
        return;
    int tests = game->params->morale_retest == PER_HIT ? shaking_hits : 1;
    for (; tests > 0; tests--)
        if (!stands(game, unit)) {
            game->metrics[MORALE_FAILURES]++;
            retreat(game, unit);
            return;
        }
    TELL(game, macduff_tell_stand, unit);
}

static inline int units_in_good_order(const Field *field, const Army *army) {
    bool needs_half = field->params->good_order == HALF_EFFECTIVE;
    int count = 0;
    for (int i = 0; i < army->standing_count; i++) {
        const Unit *unit = army->standing[i];
        count += one_if(!either(unit->halted, both(needs_half, is_shaken(unit))));
    }
    for (int i = army->starters; i < army->count; i++)
        count += one_if(army->units[i].waiting && !(needs_half && is_shaken(&army->units[i])));
    return count;
}

// An army can retreat if the ground leaves any of its units a way home, or none is on the table.
static inline bool can_retreat(const Army *army) {
    Edge home = army->force->edge;
    for (int i = 0; i < army->standing_count && home != NO_EDGE; i++)
        if (has_way_to(army->standing[i], (int)home))
            return true;
    return army->standing_count == 0;
}

static inline ArmyState test_army(Game *game, int side) {
    const Field *field = &game->field;
    const Army *army = &field->armies[side];
    if (army->remaining == 0)
        return DESTROYED;
    int in_order = units_in_good_order(field, army);
    if (in_order >= army->steady_with)
        return FIGHTS_ON;
    game->metrics[ARMY_TESTS]++;
    bool passed = d6(game) >= game->params->army_morale.fights_on;
    bool may_surrender = army->force->imperial && field->armies[!side].force->imperial;
    ArmyState state = passed              ? FIGHTS_ON
                      : can_retreat(army) ? RETREATS
                      : may_surrender     ? SURRENDERS
                                          : FIGHTS_ON;
    TELL(game, macduff_tell_army_test, side, in_order, passed, state);
    return state;
}
