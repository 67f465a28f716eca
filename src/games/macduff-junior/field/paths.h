// Where a move can end. A unit may pass through friends but not through enemies, and stops only on
// a free square. The worst going that it enters sets its allowance.
#pragma once

#include "games/macduff-junior/field/field.h"

typedef struct {
    int side, from, goal;
    MoveClass move_class;
    const Unit *stop_near; // an enemy, or NULL
    int stop_at;           // it stops within so many bands of that enemy, in sight
    bool seeks_cover;
    bool shares_squares; // as stragglers do
} Walk;

static inline Walk walk_of(const Unit *unit, int goal) {
    return (Walk){
        .side = unit->side, .from = unit->at, .goal = goal, .move_class = unit->move_class};
}

// The goal is an edge or the objective.
static inline bool has_way_to(const Unit *unit, int goal) {
    return has(unit->regions[unit->at].goals, goal);
}

// Whether the ground would ever let the unit charge the target where it now stands.
static inline bool could_charge(const Field *field, const Unit *unit, const Unit *target) {
    return unit->regions[unit->at].number == unit->regions[target->at].number &&
           field->allowances.bands[unit->deployed_class][target->square.going] >=
               field->params->move.charge;
}

// What stays the same for every step of a walk.
typedef struct {
    const uint32_t *costs;
    const int16_t *occupants;
    const Surroundings *surroundings;
    const Viewpoint *view;
    ptrdiff_t stride;
    I16x8 enemy, crowding, exposure;
} WalkContext;

static inline WalkContext context_of(const Field *field, const Walk *walk) {
    return (WalkContext){
        .costs = route_to(field->routes, &field->map, walk->move_class, walk->goal, walk->from),
        .occupants = field->occupants,
        .surroundings = field->routes->surroundings,
        .view = field->armies[walk->side].view,
        .stride = field->map.stride,
        .enemy = i16x8_of(occupant_code(!walk->side)),
        .crowding = i16x8_of(walk->shares_squares ? 0 : EASY_STEP),
        .exposure = i16x8_of(walk->seeks_cover ? EASY_STEP - 1 : 0),
    };
}

// The best square to enter next, or 0 if none with going no worse than this leads towards the goal.
static inline int next_step(const WalkContext *context, int at, int worst) {
    _Static_assert((STEEPEST_STEP + 2 * EASY_STEP) * DIRECTIONS < UINT16_MAX, "ranks must fit");
    const Surroundings *ground = &context->surroundings[at];
    I16x8 slopes = slopes_around(context->costs + at, context->stride);
    I16x8 occupants = values_around(context->occupants + at, context->stride);
    I16x8 barred =
        (slopes >= 0) | (ground->goings > i16x8_of(worst)) | (occupants == context->enemy);
    I16x8 dislike = ((occupants > 0) & context->crowding) + (ground->bare & context->exposure);
    U16x8 cost = (U16x8)slopes + (U16x8)dislike + STEEPEST_STEP;
    int best = i16x8_lowest((I16x8)(cost * DIRECTIONS) | context->view->ways | barred).value;
    return best == UINT16_MAX ? 0 : at + context->view->steps[best % DIRECTIONS];
}

// Worse going never allows more bands.
static inline int worst_going_for(const uint8_t *bands, int nth_step) {
    return GOOD + one_if(bands[BROKEN] >= nth_step) + one_if(bands[DIFFICULT] >= nth_step);
}

NOINLINE static int end_of_walk(const Field *field, const Walk *walk) {
    const uint8_t *bands = field->allowances.bands[walk->move_class];
    const WalkContext context = context_of(field, walk);
    int at = walk->from, end = at;
    add_work(field, bands[GOOD]);
    for (int nth = 1, allowance = bands[GOOD]; nth <= allowance; nth++) {
        at = next_step(&context, at, worst_going_for(bands, nth));
        if (!at)
            break;
        const Square *square = &field->map.squares[at];
        allowance = least(allowance, bands[square->going]);
        bool may_stop = either(!context.occupants[at], walk->shares_squares);
        end = if_else(may_stop, at, end);
        if (walk->stop_near && is_within(*square, walk->stop_near->square, walk->stop_at) &&
            may_stop && in_sight(field, at, walk->stop_near->at))
            break;
    }
    return end;
}

// A full move directly away from an enemy, as far as the ground allows.
static inline int end_of_flight(const Field *field, const Unit *unit, const Unit *enemy) {
    const uint8_t *bands = field->allowances.bands[unit->move_class];
    const int *steps = field->armies[unit->side].view->steps;
    int at = unit->at, end = at, farthest = gap_between(unit, enemy) * gap_between(unit, enemy);
    add_work(field, bands[GOOD]);
    for (int nth = 1, allowance = bands[GOOD]; nth <= allowance; nth++) {
        int from = at;
        for (int way = 0; way < DIRECTIONS; way++) {
            int next = from + steps[way];
            Square square = field->map.squares[next];
            int columns = square.column - enemy->square.column;
            int rows = square.row - enemy->square.row;
            if (bands[square.going] >= nth &&
                field->occupants[next] != occupant_code(enemy->side) &&
                columns * columns + rows * rows > farthest)
                at = next, farthest = columns * columns + rows * rows;
        }
        if (at == from)
            break;
        allowance = least(allowance, bands[field->map.squares[at].going]);
        end = field->occupants[at] ? end : at;
    }
    return end;
}

// Searches breadth first, over going that allows so many bands, for a free square by the target.
static inline int approach(const Field *field, const Unit *unit, const Unit *target,
                           int allowance) {
    const uint8_t *bands = field->allowances.bands[unit->move_class];
    const Viewpoint *view = field->armies[unit->side].view;
    const Square *squares = field->map.squares;
    RouteCache *routes = field->routes;
    int found = 0, seen = 1, done = 0;
    routes->queue[0] = (uint16_t)unit->at;
    routes->visited[unit->at] = true;
    for (int left = allowance - field->params->move.charge; left > 0 && !found; left--)
        for (int ring_end = seen; done < ring_end && !found; done++) {
            int at = routes->queue[done];
            I16x8 gaps = bands_from_each(view->across, view->down, squares[at], target->square);
            for (unsigned ways = i16x8_bits(gaps <= i16x8_of(left)); ways && !found;
                 ways = i16x8_after_first(ways)) {
                int way = i16x8_first(ways), next = at + view->steps[way];
                int occupant = field->occupants[next];
                bool enters = (bands[squares[next].going] >= allowance) & !routes->visited[next] &
                              (occupant != occupant_code(target->side));
                routes->visited[next] |= enters;
                routes->queue[seen] = (uint16_t)next;
                seen += enters;
                found = if_else(enters & (gaps[way] == 1) & !occupant, next, 0);
            }
        }
    add_work(field, seen);
    while (seen-- > 0)
        routes->visited[routes->queue[seen]] = false;
    return found;
}

// A quick look, which spares most searches that would fail.
static inline bool has_room_beside(const Field *field, const Unit *unit, const Unit *target,
                                   int bands) {
    I16x8 gaps = bands_from_each(columns_around(), rows_around(), target->square, unit->square);
    I16x8 occupants = values_around(field->occupants + target->at, field->map.stride);
    I16x8 goings = field->routes->surroundings[target->at].goings;
    return i16x8_bits((occupants == 0) & (goings < i16x8_of(IMPASSABLE)) &
                      (gaps <= i16x8_of(bands)));
}

// The square from which a charge would close, or 0. The target's own going counts as entered.
static inline int end_of_charge(const Field *field, const Unit *unit, const Unit *target) {
    const uint8_t *bands = field->allowances.bands[unit->move_class];
    int gap = gap_between(unit, target), needed = greatest(gap - 1 + field->params->move.charge, 1);
    int most = bands[target->square.going];
    if (most < needed || unit->row->type == GUN)
        return 0;
    if (gap == 1)
        return unit->at;
    if (!has_room_beside(field, unit, target, most - field->params->move.charge))
        return 0;
    int end = approach(field, unit, target, most);
    for (int going = BROKEN; going <= DIFFICULT && !end; going++)
        if (bands[going] < most && bands[going] >= needed)
            end = approach(field, unit, target, bands[going]);
    return end;
}
