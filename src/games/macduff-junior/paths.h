// Where a move can end. A unit may pass through friends but not through enemies, and stops only on
// a free square. The worst going that it enters sets its allowance.
#pragma once

#include "games/macduff-junior/around.h"
#include "games/macduff-junior/field.h"

typedef struct {
    int side, from, goal;
    Gait gait;
    const Unit *wary_of; // if not NULL, it stops on coming within `stop_at` of this enemy, in sight
    int stop_at;
    bool seeks_cover;
    bool shares_squares; // as stragglers do
} Walk;

static inline Walk walk_of(const Unit *unit, int goal) {
    return (Walk){.side = unit->side, .from = unit->at, .goal = goal, .gait = unit->gait};
}

// The goal is an edge or the objective.
static inline bool has_way_to(const Unit *unit, int goal) {
    return unit->regions[unit->at].goals >> goal & 1;
}

// Whether the ground would ever let the unit charge the target where it now stands.
static inline bool could_charge(const Field *field, const Unit *unit, const Unit *target) {
    return unit->regions[unit->at].number == unit->regions[target->at].number &&
           field->allowances.bands[unit->deployed_gait][target->square.going] >=
               field->params->move.charge;
}

// What stays the same for every step of a walk.
typedef struct {
    const uint32_t *efforts;
    const int16_t *holders;
    const Surroundings *surroundings;
    const Frame *frame;
    ptrdiff_t stride;
    I16x8 enemy, crowding, exposure;
} Course;

static inline Course course_of(const Field *field, const Walk *walk) {
    return (Course){
        .efforts = route_to(field->route_cache, &field->map, walk->gait, walk->goal, walk->from),
        .holders = field->holders,
        .surroundings = field->route_cache->surroundings,
        .frame = field->armies[walk->side].frame,
        .stride = field->map.stride,
        .enemy = i16x8_of(2 - walk->side),
        .crowding = i16x8_of(walk->shares_squares ? 0 : EASY_STEP),
        .exposure = i16x8_of(walk->seeks_cover ? EASY_STEP - 1 : 0),
    };
}

// The best square to enter next, or 0 if none with going no worse than this leads towards the goal.
static inline int next_step(const Course *course, int at, int worst) {
    _Static_assert((STEEPEST_STEP + 2 * EASY_STEP) * DIRECTIONS < UINT16_MAX, "ranks must fit");
    const Surroundings *ground = &course->surroundings[at];
    I16x8 slopes = slopes_around(course->efforts + at, course->stride);
    I16x8 holders = values_around(course->holders + at, course->stride);
    I16x8 barred = (slopes >= 0) | (ground->goings > i16x8_of(worst)) | (holders == course->enemy);
    I16x8 dislike = ((holders > 0) & course->crowding) + (ground->bare & course->exposure);
    U16x8 effort = (U16x8)slopes + (U16x8)dislike + STEEPEST_STEP;
    int best = i16x8_lowest((I16x8)(effort * DIRECTIONS) | course->frame->ways | barred).value;
    return best == UINT16_MAX ? 0 : at + course->frame->steps[best % DIRECTIONS];
}

// Worse going never allows more bands.
static inline int worst_going_for(const uint8_t *bands, int nth_step) {
    return GOOD + (bands[BROKEN] >= nth_step) + (bands[DIFFICULT] >= nth_step);
}

APART int end_of_walk(const Field *field, const Walk *walk) {
    const uint8_t *bands = field->allowances.bands[walk->gait];
    const Course course = course_of(field, walk);
    int at = walk->from, end = at;
    field->route_cache->work += bands[GOOD];
    for (int nth = 1, allowance = bands[GOOD]; nth <= allowance; nth++) {
        at = next_step(&course, at, worst_going_for(bands, nth));
        if (!at)
            break;
        const Square *square = &field->map.squares[at];
        allowance = least(allowance, bands[square->going]);
        bool may_stop = !course.holders[at] | walk->shares_squares;
        end = pick(may_stop, at, end);
        if (walk->wary_of && is_within(*square, walk->wary_of->square, walk->stop_at) && may_stop &&
            in_sight(field, at, walk->wary_of->at))
            break;
    }
    return end;
}

// A full move directly away from an enemy, as far as the ground allows.
static inline int end_of_flight(const Field *field, const Unit *unit, const Unit *enemy) {
    const uint8_t *bands = field->allowances.bands[unit->gait];
    const int *steps = field->armies[unit->side].frame->steps;
    int at = unit->at, end = at, farthest = gap_between(unit, enemy) * gap_between(unit, enemy);
    field->route_cache->work += bands[GOOD];
    for (int nth = 1, allowance = bands[GOOD]; nth <= allowance; nth++) {
        int from = at;
        for (int way = 0; way < DIRECTIONS; way++) {
            int next = from + steps[way];
            Square square = field->map.squares[next];
            int columns = square.column - enemy->square.column,
                rows = square.row - enemy->square.row;
            if (bands[square.going] >= nth && field->holders[next] != enemy->side + 1 &&
                columns * columns + rows * rows > farthest)
                at = next, farthest = columns * columns + rows * rows;
        }
        if (at == from)
            break;
        allowance = least(allowance, bands[field->map.squares[at].going]);
        end = field->holders[at] ? end : at;
    }
    return end;
}

// Searches breadth first, over going that allows so many bands, for a free square by the target.
static inline int approach(const Field *field, const Unit *unit, const Unit *target,
                           int allowance) {
    const uint8_t *bands = field->allowances.bands[unit->gait];
    const Frame *frame = field->armies[unit->side].frame;
    const Square *squares = field->map.squares;
    RouteCache *route_cache = field->route_cache;
    int found = 0, seen = 1, done = 0;
    route_cache->queue[0] = (uint16_t)unit->at;
    route_cache->visited[unit->at] = true;
    for (int left = allowance - field->params->move.charge; left > 0 && !found; left--)
        for (int ring_end = seen; done < ring_end && !found; done++) {
            int at = route_cache->queue[done];
            I16x8 gaps = bands_from_each(frame->across, frame->down, squares[at], target->square);
            for (unsigned ways = i16x8_bits(gaps <= i16x8_of(left)); ways && !found;
                 ways &= ways - 1) {
                int way = __builtin_ctz(ways), next = at + frame->steps[way];
                int holder = field->holders[next];
                bool enters = (bands[squares[next].going] >= allowance) &
                              !route_cache->visited[next] & (holder != target->side + 1);
                route_cache->visited[next] |= enters;
                route_cache->queue[seen] = (uint16_t)next;
                seen += enters;
                found = pick(enters & (gaps[way] == 1) & !holder, next, 0);
            }
        }
    route_cache->work += seen;
    while (seen-- > 0)
        route_cache->visited[route_cache->queue[seen]] = false;
    return found;
}

// A quick look, which spares most searches that would fail.
static inline bool has_room_beside(const Field *field, const Unit *unit, const Unit *target,
                                   int bands) {
    I16x8 gaps = bands_from_each(columns_around(), rows_around(), target->square, unit->square);
    I16x8 holders = values_around(field->holders + target->at, field->map.stride);
    I16x8 goings = field->route_cache->surroundings[target->at].goings;
    return i16x8_bits((holders == 0) & (goings < i16x8_of(IMPASSABLE)) & (gaps <= i16x8_of(bands)));
}

// The square from which a charge would close, or 0. The target's own going counts as entered.
static inline int end_of_charge(const Field *field, const Unit *unit, const Unit *target) {
    const uint8_t *bands = field->allowances.bands[unit->gait];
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
