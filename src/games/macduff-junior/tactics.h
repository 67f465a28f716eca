// What a player does with each unit. Tactics see the Field, and neither the deck nor the dice.
#pragma once

#include "games/macduff-junior/estimates.h"

typedef struct {
    enum { WAIT, SHOOT, ADVANCE, WITHDRAW, CHARGE, CHANGE_FORMATION } verb;
    Unit *target;
    int to;
    bool dismounts; // dismounts or unlimbers first, which is free
    int goal;       // to be remembered
    bool waits_for_others;
} Order;

// What a player notes once in his turn.
typedef struct {
    bool holds_objective, enemy_holds_objective;
    bool awaits;
    int spears_gap; // how far his units without firearms are from the enemy, on average
} Plan;

enum {
    PATIENCE = 2,      // turns for which a unit will wait for the others
    HOPELESS_ODDS = 4, // to one, in melee
    SPARE_TURNS = 3,   // allowed for mishaps on the way to the objective
};

// An army that is mostly spears has to come to close quarters, so it is best awaited.
static inline bool awaits_attack(const Field *field, int side) {
    const Army *enemy = &field->armies[!side];
    return 2 * enemy->spears > enemy->standing_count;
}

static inline Plan make_plan(const Field *field, int side) {
    const Army *army = &field->armies[side];
    Plan plan = {holds_objective(army), holds_objective(&field->armies[!side]), false, 0};
    plan.awaits = !plan.enemy_holds_objective && awaits_attack(field, side);
    const Positions *enemies = &field->armies[!side].positions;
    int spears = 0, gaps = 0;
    for (int i = 0; army->spears && i < army->standing_count; i++) {
        const Unit *unit = army->standing[i];
        if (unit->range == 0 && unit->row->type == INFANTRY) {
            gaps += if_else(is_shaken(unit), 0, least_gap(enemies, unit->square));
            spears += one_if(!is_shaken(unit));
        }
    }
    plan.spears_gap = spears ? gaps / spears : 0;
    return plan;
}

// Whether a unit is far enough off to march for one more turn and still form up in time.
static inline bool safe_to_march(const Field *field, const Unit *unit, const Unit *enemy) {
    int pace = field->allowances.bands[move_class_of(unit->row, true)][GOOD];
    int reach = enemy->range > 0 && enemy->row->type != GUN ? enemy->range : 0;
    int turns = unit->row->type == MOUNTED_INFANTRY ? 2 : 1; // not to outrun their friends
    return gap_between(unit, enemy) > greatest(reach, 2 * pace_of(field, enemy)) + turns * pace;
}

static inline bool starts_marching(const Field *field, const Unit *unit) {
    const Tactics *tactics = &field->armies[unit->side].force->tactics;
    if (!has_formations(unit->row) || tactics->formation == ALWAYS_DEPLOYED ||
        tactics->orders == HOLD || unit->square.going > worst_going(unit->row->type) ||
        (tactics->orders != RUSH && awaits_attack(field, unit->side)))
        return false;
    if (unit->row->type == GUN) // unlimbering costs nothing
        return !unit->square.objective;
    if (field->armies[!unit->side].standing_count == 0) // nor does dismounting
        return unit->row->type == MOUNTED_INFANTRY && !unit->square.objective;
    const Unit *enemy = nearest_enemy(field, unit);
    if (unit->row->type == MOUNTED_INFANTRY)
        return !unit->square.objective && safe_to_march(field, unit, enemy);
    // A column must gain more bands than it loses in the turn that it takes to deploy.
    int column = field->allowances.bands[move_class_of(unit->row, true)][GOOD];
    int line = field->allowances.bands[unit->deployed_class][GOOD];
    int march = gap_between(unit, enemy) - greatest(unit->range, enemy->range);
    int closing = column + (enemy->range ? 0 : pace_of(field, enemy));
    return !unit->square.objective && march * (column - line) > line * closing;
}

static inline Order walk_order(const Field *field, Walk *walk) {
    walk->seeks_cover = walk->move_class != HORSE && walk->move_class != LIMBER;
    int to = end_of_walk(field, walk);
    return (Order){.verb = to == walk->from ? WAIT : ADVANCE, .to = to};
}

// While the enemy is far off, the square where it was will do as well, and its route is known.
static inline Order close_with(const Field *field, const Unit *unit, const Unit *enemy,
                               int stop_at) {
    bool stale =
        !unit->goal || 4 * distance(&field->map, unit->goal, enemy->at) >= gap_between(unit, enemy);
    Walk walk = walk_of(unit, stale ? enemy->at : unit->goal);
    walk.stop_near = enemy;
    walk.stop_at = stop_at;
    Order order = walk_order(field, &walk);
    order.goal = order.verb == WAIT ? enemy->at : walk.goal;
    return order;
}

static inline Order make_for_objective(const Field *field, const Unit *unit,
                                       const Unit *stop_near) {
    Walk walk = walk_of(unit, field->map.size + GOAL_OBJECTIVE);
    walk.stop_near = stop_near;
    walk.stop_at = unit->range;
    return walk_order(field, &walk);
}

// Whether the unit must set off now to be on the objective by nightfall.
static inline bool must_go_to_objective(const Field *field, const Plan *plan, const Unit *unit) {
    if (!field->map.has_objective || unit->square.objective || unit->row->type == GUN ||
        (plan->holds_objective && !plan->enemy_holds_objective))
        return false;
    if (!has_way_to(unit, GOAL_OBJECTIVE))
        return false;
    const uint32_t *costs = route_to(field->routes, &field->map, unit->move_class,
                                     field->map.size + GOAL_OBJECTIVE, unit->at);
    int turns_left = field->params->game_turns - field->turn + 1;
    return (int)costs[unit->at] >= (turns_left - SPARE_TURNS) * pace_of(field, unit) * EASY_STEP;
}

// Spears wait out of range for those behind, and then go in together.
static inline Order spears_advance(const Field *field, const Plan *plan, const Unit *unit,
                                   const Unit *enemy) {
    int gap = gap_between(unit, enemy), pace = pace_of(field, unit);
    bool ahead = gap + pace <= plan->spears_gap, safe = gap > enemy->range;
    if (ahead && safe && unit->turns_waited < PATIENCE)
        return (Order){.verb = WAIT, .waits_for_others = true};
    return close_with(field, unit, enemy, 1);
}

// The gap between a unit and the nearest in this army that is not cavalry, or FAR_AWAY.
static inline int gap_to_front(const Army *army, const Unit *unit) {
    return least_gap_to_foot(&army->positions, unit->square);
}

// Under orders to support, a unit with firearms starts no melee of its own.
static inline bool may_attack(const Field *field, const Unit *unit, const Unit *enemy) {
    return field->armies[unit->side].force->tactics.orders != SUPPORT || unit->range == 0 ||
           enemy->melee;
}

// Horsemen are too few to face fresh infantry alone, so they follow their own until a charge
// would pay.
NOINLINE static Order horse_advance(const Field *field, const Unit *unit, const Unit *enemy) {
    int front = gap_to_front(&field->armies[unit->side], enemy);
    if (front == FAR_AWAY ||
        (charge_profit(field, unit, enemy) > 0 && may_attack(field, unit, enemy)))
        return close_with(field, unit, enemy, 1);
    int stop_at = greatest(front, enemy->range) + 1;
    return gap_between(unit, enemy) > stop_at + pace_of(field, unit)
               ? close_with(field, unit, enemy, stop_at)
               : (Order){.verb = WAIT};
}

typedef bool Relation(const Field *field, const Unit *unit, const Unit *enemy);

static inline bool is_under_fire_from(const Field *field, const Unit *unit, const Unit *enemy) {
    return can_shoot_at(field, enemy, unit);
}

// The nearest enemy within so many bands of whom this holds, or NULL.
NOINLINE static const Unit *nearest_such(const Field *field, const Unit *unit, int bands,
                                         Relation *holds) {
    const Army *army = &field->armies[!unit->side];
    Rank best = NOBODY;
    for (Selection near = units_within(army, unit->square, bands); any_left(&near);) {
        const Unit *enemy = &army->units[take_next(&near)];
        if (holds(field, unit, enemy))
            best = better_rank(best, rank_for(field, unit->side, enemy, -gap_between(unit, enemy)));
    }
    return unit_ranked(army, best);
}

// The nearest enemy whom the ground would let the unit charge, or NULL. He is seldom much farther
// off than the nearest of all.
static inline const Unit *nearest_chargeable(const Field *field, const Unit *unit,
                                             const Unit *nearest) {
    if (could_charge(field, unit, nearest))
        return nearest;
    const Unit *nearby = nearest_such(field, unit, gap_between(unit, nearest) + 2, could_charge);
    return nearby ? nearby : nearest_such(field, unit, LONGEST_SIDE, could_charge);
}

static inline Order withdraw_from(const Field *field, const Unit *unit, const Unit *enemy) {
    int to = end_of_flight(field, unit, enemy);
    return (Order){.verb = to == unit->at ? WAIT : WITHDRAW, .to = to};
}

static inline Order keep_out_of_range(const Field *field, const Unit *unit) {
    const Unit *enemy = nearest_such(field, unit, LONGEST_SIDE, is_under_fire_from);
    return enemy ? withdraw_from(field, unit, enemy) : (Order){.verb = WAIT};
}

// For those who would charge, but can reach nobody. Carbines do not ride up to longer weapons.
NOINLINE static Order stand_off(const Field *field, const Unit *unit, const Unit *enemy) {
    if (unit->range == 0 || (unit->row->type == CAVALRY && enemy->range > unit->range))
        return keep_out_of_range(field, unit);
    return can_shoot_at(field, unit, enemy) ? (Order){.verb = WAIT}
                                            : close_with(field, unit, enemy, unit->range);
}

NOINLINE static Order rush(const Field *field, const Unit *unit, const Unit *enemy) {
    const Unit *quarry = nearest_chargeable(field, unit, enemy);
    return quarry ? close_with(field, unit, quarry, 1) : stand_off(field, unit, enemy);
}

static inline Order manoeuvre(const Field *field, const Plan *plan, const Unit *unit,
                              const Unit *enemy) {
    if (unit->square.objective)
        return (Order){.verb = WAIT};
    if (must_go_to_objective(field, plan, unit))
        return make_for_objective(field, unit, NULL);
    if (unit->range == 0 || unit->row->type == CAVALRY) {
        const Unit *quarry = nearest_chargeable(field, unit, enemy);
        return !quarry                      ? stand_off(field, unit, enemy)
               : unit->row->type == CAVALRY ? horse_advance(field, unit, quarry)
                                            : spears_advance(field, plan, unit, quarry);
    }
    if (plan->awaits && gap_between(unit, enemy) > unit->range)
        return (Order){.verb = WAIT};
    if (field->map.has_objective && !plan->enemy_holds_objective && unit->row->type != GUN) {
        Order order = make_for_objective(field, unit, enemy);
        if (order.verb != WAIT || plan->holds_objective)
            return order;
    }
    bool in_place = gap_between(unit, enemy) <= unit->range && in_sight(field, unit->at, enemy->at);
    if (in_place && charge_profit(field, unit, enemy) <= 0) // ready for when his melee ends
        return (Order){.verb = WAIT};
    return close_with(field, unit, enemy, unit->range);
}

typedef struct {
    Unit *target;
    int to;
} Charge;

// The most profitable charge, and of two the shorter. It must promise more than `worth`, or be one
// that clears the objective. The way to the best is seldom barred, so it is sought last.
NOINLINE FLATTEN static Charge choose_charge(const Field *field, const Unit *unit, const Gaps *gaps,
                                             int worth, bool for_objective) {
    enum { GAPS = LONGEST_SIDE };
    const Army *enemy = &field->armies[!unit->side];
    int reach = pace_of(field, unit) + 1 - field->params->move.charge, count = 0;
    Rank ranks[MOST_UNITS];
    for (Selection near = measured_within(&enemy->positions, gaps, reach); any_left(&near);) {
        int index = take_next(&near), gap = gaps->to[index];
        const Unit *target = &enemy->units[index];
        if (!may_close(field, unit, target, gap))
            continue;
        int profit = charge_profit(field, unit, target);
        ranks[count] = rank_for(field, unit->side, target, profit * GAPS - gap);
        count += one_if(either(both(profit > worth, may_attack(field, unit, target)),
                               both(for_objective, target->square.objective)));
    }
    while (count > 0) {
        Unit *target = unit_ranked(enemy, take_best(ranks, count--));
        int to = end_of_charge(field, unit, target);
        if (to)
            return (Charge){target, to};
    }
    return (Charge){0};
}

// Those without firearms have no other way to fight, but horsemen may wait for their infantry.
static inline bool charges_at_any_odds(const Field *field, const Unit *unit) {
    const Army *army = &field->armies[unit->side];
    return army->force->tactics.orders == RUSH ||
           (unit->range == 0 && !unit->square.objective &&
            (unit->row->type != CAVALRY || gap_to_front(army, unit) == FAR_AWAY));
}

// Rifles in the open, trading long shots, step into cover that brings them to close range.
static inline int firing_position(const Field *field, const Unit *unit, const Unit *target) {
    if (unit->square.cover || unit->row->type == GUN || unit->move_class == HORSE ||
        !target->range || gap_between(unit, target) <= unit->close_range)
        return 0;
    const int *steps = field->armies[unit->side].view->steps;
    int best = 0, nearest = unit->range + 1;
    for (int way = 0; way < DIRECTIONS; way++) {
        int next = unit->at + steps[way];
        Square square = field->map.squares[next];
        if (square.cover && !field->occupants[next] &&
            field->allowances.bands[unit->move_class][square.going] &&
            bands_apart(square, target->square) < nearest && in_sight(field, next, target->at))
            best = next, nearest = bands_apart(square, target->square);
    }
    return best;
}

// Long shots at men in cover do little, and rifles in the open have nothing to stay for.
static inline bool closes_before_firing(const Field *field, const Unit *unit, const Unit *target) {
    return field->armies[unit->side].force->tactics.against_cover == CLOSE_FIRST &&
           target->square.cover && !unit->square.cover && !unit->square.objective &&
           unit->move_class != HORSE && gap_between(unit, target) > unit->close_range;
}

// A shaken unit lies still if its wounded and pinned could yet bring it back to half.
static inline bool regroups(const Field *field, const Unit *unit) {
    return is_shaken(unit) && field->armies[unit->side].force->tactics.when_shaken == REGROUP &&
           unit->range > 0 && mask_count(unit->alive) >= unit->steady_with;
}

// Shaken men with firearms break off a hopeless fight, which also lays their enemy open to fire.
static inline Order melee_order(const Field *field, const Unit *unit) {
    if (field->armies[unit->side].force->tactics.when_shaken != REGROUP || !is_shaken(unit) ||
        unit->range == 0 || unit->square.objective)
        return (Order){.verb = WAIT};
    Body own = body_in_melee(&field->armies[unit->side], unit->melee, unit->square);
    Body foe = body_in_melee(&field->armies[!unit->side], unit->melee, unit->square);
    bool hopeless = foe.figures - foe.down > HOPELESS_ODDS * (own.figures - own.down);
    return hopeless ? withdraw_from(field, unit, nearest_enemy(field, unit))
                    : (Order){.verb = WAIT};
}

static inline Order fire_order(const Unit *unit, Unit *target) {
    return (Order){.verb = SHOOT,
                   .target = target,
                   .dismounts = unit->marching && unit->row->type != INFANTRY};
}

// While the enemy has nobody on the table, there is only the objective to make for.
NOINLINE static Order unopposed_order(const Field *field, const Unit *unit) {
    if (unit->row->type == GUN || !has_way_to(unit, GOAL_OBJECTIVE))
        return (Order){.verb = WAIT};
    Order order =
        unit->square.objective ? (Order){.verb = WAIT} : make_for_objective(field, unit, NULL);
    return order.verb == WAIT && unit->marching ? (Order){.verb = CHANGE_FORMATION} : order;
}

// For a unit with nothing to shoot at or charge.
static inline Order move_order(const Field *field, const Plan *plan, const Unit *unit) {
    const Unit *enemy = nearest_enemy(field, unit);
    const Tactics *tactics = &field->armies[unit->side].force->tactics;
    if (unit->move_class == UNLIMBERED) {
        bool limbers = tactics->formation == MARCH_THEN_DEPLOY && unit->range > 0 &&
                       !unit->square.objective && unit->square.going <= worst_going(GUN) &&
                       !plan->awaits && safe_to_march(field, unit, enemy);
        return (Order){.verb = limbers ? CHANGE_FORMATION : WAIT};
    }
    if (unit->marching && unit->row->type == INFANTRY && !safe_to_march(field, unit, enemy))
        return (Order){.verb = CHANGE_FORMATION};
    Unit on_foot;
    const Unit *mover = unit;
    bool dismounts =
        unit->move_class == HORSE && unit->marching && !safe_to_march(field, unit, enemy);
    if (dismounts) {
        on_foot = *unit;
        set_formation(&on_foot, false);
        mover = &on_foot;
    }
    Order order =
        tactics->orders == RUSH ? rush(field, mover, enemy) : manoeuvre(field, plan, mover, enemy);
    if (order.verb == WAIT && unit->marching && unit->row->type == INFANTRY)
        order.verb = CHANGE_FORMATION;
    order.dismounts =
        dismounts || (order.verb == WAIT && unit->move_class == HORSE && unit->marching);
    return order;
}

// For a unit with a target: a move that is worth more than the volley, or WAIT.
static inline Order better_than_firing(const Field *field, const Plan *plan, const Unit *unit,
                                       const Unit *target) {
    if (unit->row->type == GUN)
        return (Order){.verb = WAIT};
    if (field->armies[unit->side].force->tactics.orders == RUSH) {
        const Unit *quarry = nearest_chargeable(field, unit, nearest_enemy(field, unit));
        return quarry ? close_with(field, unit, quarry, 1) : (Order){.verb = WAIT};
    }
    if (must_go_to_objective(field, plan, unit))
        return make_for_objective(field, unit, NULL);
    if (closes_before_firing(field, unit, target))
        return close_with(field, unit, target, unit->close_range);
    int to =
        down_figures(unit) || unit->square.objective ? 0 : firing_position(field, unit, target);
    return (Order){.verb = to ? ADVANCE : WAIT, .to = to};
}

static inline Order choose_order(const Field *field, const Plan *plan, const Unit *unit) {
    const Tactics *tactics = &field->armies[unit->side].force->tactics;
    bool mobile = can_move(field, unit) && tactics->orders != HOLD;
    if (unit->melee)
        return mobile ? melee_order(field, unit) : (Order){.verb = WAIT};
    mobile = mobile && !regroups(field, unit);
    Gaps gaps;
    measure_gaps(&gaps, &field->armies[!unit->side].positions, unit->square);
    int gap = gaps.least;
    Shot shot = gap <= unit->range ? choose_target(field, unit, &gaps) : (Shot){0};
    if (mobile && gap <= pace_of(field, unit) + 1 && unit->row->type != GUN) {
        int worth = charges_at_any_odds(field, unit) ? INT32_MIN : shot.worth;
        bool for_objective =
            !shot.target && plan->enemy_holds_objective && must_go_to_objective(field, plan, unit);
        Charge best = choose_charge(field, unit, &gaps, worth, for_objective);
        if (best.target)
            return (Order){.verb = CHARGE, .target = best.target, .to = best.to};
    }
    if (!shot.target && UNLIKELY(gap > LONGEST_SIDE)) // the enemy has nobody on the table
        return mobile ? unopposed_order(field, unit) : (Order){.verb = WAIT};
    if (!shot.target)
        return mobile ? move_order(field, plan, unit) : (Order){.verb = WAIT};
    if (unit->marching && unit->row->type == INFANTRY)
        return gap > pace_of(field, nearest_enemy(field, unit)) || !firers(field, unit)
                   ? (Order){.verb = CHANGE_FORMATION}
                   : fire_order(unit, shot.target);
    Order order =
        mobile ? better_than_firing(field, plan, unit, shot.target) : (Order){.verb = WAIT};
    Order volley = fire_order(unit, shot.target);
    volley.goal = order.goal;
    return order.verb == WAIT ? volley : order;
}
