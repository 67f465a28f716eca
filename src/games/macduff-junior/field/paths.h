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
    bool leaves_table;   // at its goal, so a friend there is not in the way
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

// The least by which a step lowers a route's cost if it brings the goal a square nearer.
enum { FULL_STEP = EASY_STEP - 1 };

// Among full steps, cover is worth a diagonal, and a free square is worth both.
enum { EXPOSURE = 3, CROWDING = 6 };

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
        .crowding = i16x8_of(walk->shares_squares ? 0 : CROWDING),
        .exposure = i16x8_of(walk->seeks_cover ? EXPOSURE : 0),
    };
}

// The best square to enter next, or 0 if none with going no worse than this is a full step nearer.
static inline int next_step(const WalkContext *context, int at, int worst) {
    _Static_assert((STEEPEST_STEP + EXPOSURE + CROWDING) * DIRECTIONS < UINT16_MAX,
                   "ranks must fit");
    const Surroundings *ground = &context->surroundings[at];
    I16x8 slopes = heights_around(context->costs + at, context->stride, context->costs[at]);
    I16x8 occupants = values_around(context->occupants + at, context->stride);
    I16x8 barred =
        (slopes > -FULL_STEP) | (ground->goings > i16x8_of(worst)) | (occupants == context->enemy);
    I16x8 dislike = ((occupants > 0) & context->crowding) + (ground->bare & context->exposure);
    U16x8 cost = (U16x8)slopes + (U16x8)dislike + STEEPEST_STEP;
    int best = i16x8_lowest((I16x8)(cost * DIRECTIONS) | context->view->ways | barred).value;
    return best == UINT16_MAX ? 0 : at + context->view->steps[best % DIRECTIONS];
}

// Worse going never allows more bands.
static inline int worst_going_for(const uint8_t *bands, int nth_step) {
    return GOOD + one_if(bands[BROKEN] >= nth_step) + one_if(bands[DIFFICULT] >= nth_step);
}

// Lets a search pass over the squares from which a route's cost cannot fall as low as is wanted.
typedef struct {
    const uint32_t *costs; // or NULL, to pass over none
    int wanted, steepest_step;
} Bound;

// Which of the squares around `at` are within the bound, with so many steps left. Costs above the
// starting square's may not be known, so they count as equal to it.
static inline I16x8 within_bound(const Field *field, const Bound *bound, int from, int at,
                                 int steps) {
    int slack =
        bound->costs ? bound->wanted + steps * bound->steepest_step - (int)bound->costs[from] : 0;
    if (slack >= 0)
        return i16x8_of(-1);
    return heights_around(bound->costs + at, field->map.stride, bound->costs[from]) <=
           i16x8_of(greatest(slack, INT16_MIN));
}

// These two list in routes->queue the squares within a move over going no worse than this, and
// return their number. They may leave out those that are beyond the bound, or no place to stop.
static inline int list_short_move(const Field *field, const Walk *walk, int worst, Bound bound) {
    int bands = field->allowances.bands[walk->move_class][worst], count = 0;
    const int16_t *occupants = field->occupants + walk->from;
    ptrdiff_t stride = field->map.stride;
    Mask enemies = patch_equal_to(occupants, stride, occupant_code(!walk->side));
    Mask ends =
        patch_reached(without(field->routes->open_patches[worst][walk->from], enemies), bands);
    if (!walk->shares_squares && !walk->leaves_table)
        ends &= patch_equal_to(occupants, stride, 0);
    if (bound.costs)
        ends &= patch_at_most(bound.costs + walk->from, stride, bound.wanted);
    for (; ends; ends = all_but_first(ends))
        field->routes->queue[count++] =
            (uint16_t)(walk->from + step_in_patch(&field->map, first_of(ends)));
    add_work(field, bands + count);
    return count;
}

NOINLINE static int list_long_move(const Field *field, const Walk *walk, int worst, Bound bound) {
    const uint8_t *bands = field->allowances.bands[walk->move_class];
    const I16x8 steps = columns_around() + rows_around() * i16x8_of(field->map.stride);
    uint16_t *queue = field->routes->queue;
    bool *visited = field->routes->visited;
    int seen = 1, done = 0;
    queue[0] = (uint16_t)walk->from;
    visited[walk->from] = true;
    for (int left = bands[worst]; left > 0; left--)
        for (int ring_end = seen; done < ring_end; done++) {
            int at = queue[done];
            I16x8 occupants = values_around(field->occupants + at, field->map.stride);
            I16x8 open = (field->routes->surroundings[at].goings <= i16x8_of(worst)) &
                         (occupants != occupant_code(!walk->side)) &
                         within_bound(field, &bound, walk->from, at, left - 1);
            for (unsigned ways = i16x8_bits(open); ways; ways = i16x8_after_first(ways)) {
                int next = at + steps[i16x8_first(ways)];
                queue[seen] = (uint16_t)next;
                seen += !visited[next];
                visited[next] = true;
            }
        }
    add_work(field, seen);
    for (int i = 0; i < seen; i++)
        visited[queue[i]] = false;
    queue[0] = queue[seen - 1]; // in place of the start
    return seen - 1;
}

// It lists none if worse going allows as long a move.
static inline int list_reachable(const Field *field, const Walk *walk, int worst, Bound bound) {
    const uint8_t *bands = field->allowances.bands[walk->move_class];
    return bands[worst] == bands[worst + 1] ? 0
           : bands[worst] <= PATCH_BANDS    ? list_short_move(field, walk, worst, bound)
                                            : list_long_move(field, walk, worst, bound);
}

static inline bool is_near_enough(const Field *field, const Walk *walk, int at) {
    return walk->stop_near &&
           is_within(field->map.squares[at], walk->stop_near->square, walk->stop_at) &&
           in_sight(field, at, walk->stop_near->at);
}

// Of two squares as good, the first in the side's view is better.
typedef struct {
    int at;
    int64_t merit;
} BestSquare;

static inline void consider(const Field *field, int side, BestSquare *best, int at, int merit) {
    int place = place_in_view(field->armies[side].view, field->map.squares[at]);
    int64_t rank = (int64_t)merit * PLACES - place;
    *best = (BestSquare){if_else(rank > best->merit, at, best->at), better_rank(rank, best->merit)};
}

// Tries every way for a square that is nearer the goal than `end`: by a full step, unless the unit
// would otherwise not move. Once it is near enough to its enemy, it goes no farther than it must.
NOINLINE FLATTEN static int better_end(const Field *field, const Walk *walk, const uint32_t *costs,
                                       int end) {
    const int *step_costs = field->routes->costs[routed_class(walk->move_class)];
    int wanted = (int)costs[end] - (end == walk->from ? 1 : FULL_STEP);
    BestSquare best = {end, INT64_MIN};
    for (int worst = GOOD; worst < IMPASSABLE && wanted >= 0; worst++) {
        int count =
            list_reachable(field, walk, worst, (Bound){costs, wanted, step_costs[worst] + 1});
        for (int i = 0; i < count; i++) {
            int at = field->routes->queue[i], cost = (int)costs[at];
            bool may_stop = either(!field->occupants[at], walk->shares_squares) ||
                            (walk->leaves_table && cost == 0);
            if (both(may_stop, cost <= wanted))
                consider(field, walk->side, &best, at,
                         is_near_enough(field, walk, at) ? cost + 1 : -cost);
        }
    }
    return best.at;
}

// Follows the route, and searches only if that is barred or ends on a friend.
NOINLINE static int end_of_walk(const Field *field, const Walk *walk) {
    const uint8_t *bands = field->allowances.bands[walk->move_class];
    const WalkContext context = context_of(field, walk);
    int at = walk->from, end = at;
    add_work(field, bands[GOOD]);
    for (int nth = 1, allowance = bands[GOOD]; nth <= allowance; nth++) {
        at = next_step(&context, at, worst_going_for(bands, nth));
        if (!at)
            break;
        allowance = least(allowance, bands[field->map.squares[at].going]);
        bool may_stop = either(!context.occupants[at], walk->shares_squares);
        end = if_else(may_stop, at, end);
        if (is_near_enough(field, walk, at) && may_stop)
            break;
    }
    return end == at ? end : better_end(field, walk, context.costs, end);
}

static inline int squared_distance(Square a, Square b) {
    return (a.column - b.column) * (a.column - b.column) + (a.row - b.row) * (a.row - b.row);
}

// The free square within a move that is farthest from an enemy.
NOINLINE static int end_of_flight(const Field *field, const Unit *unit, const Unit *enemy) {
    const Walk walk = walk_of(unit, 0);
    int now = squared_distance(unit->square, enemy->square);
    BestSquare best = {unit->at, INT64_MIN};
    for (int worst = GOOD; worst < IMPASSABLE; worst++) {
        int count = list_reachable(field, &walk, worst, (Bound){0});
        for (int i = 0; i < count; i++) {
            int at = field->routes->queue[i];
            int apart = squared_distance(field->map.squares[at], enemy->square);
            if (!field->occupants[at] && apart > now)
                consider(field, unit->side, &best, at, apart);
        }
    }
    return best.at;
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

// The bands that a charge needs on the shortest way.
static inline int length_of_charge(const Field *field, int gap) {
    return greatest(gap - 1 + field->params->move.charge, 1);
}

// False if a charge cannot close, whatever lies between. The target's own going counts as entered.
static inline bool may_close(const Field *field, const Unit *unit, const Unit *target, int gap) {
    int most = field->allowances.bands[unit->move_class][target->square.going];
    bool has_room =
        either(gap == 1, has_room_beside(field, unit, target, most - field->params->move.charge));
    return both(both(most >= length_of_charge(field, gap), unit->row->type != GUN), has_room);
}

// The square from which a charge would close, or 0.
static inline int end_of_charge(const Field *field, const Unit *unit, const Unit *target) {
    int gap = gap_between(unit, target);
    if (!may_close(field, unit, target, gap))
        return 0;
    if (gap == 1)
        return unit->at;
    const uint8_t *bands = field->allowances.bands[unit->move_class];
    int most = bands[target->square.going], needed = length_of_charge(field, gap);
    int end = approach(field, unit, target, most);
    for (int going = BROKEN; going <= DIFFICULT && !end; going++)
        if (bands[going] < most && bands[going] >= needed)
            end = approach(field, unit, target, bands[going]);
    return end;
}
