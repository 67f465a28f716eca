// Where a move can end. A unit may pass through friends but not through enemies, and stops only on
// a free square. The worst going that it enters sets its allowance.
#pragma once

#include "rules/macduff-junior/field.h"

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

// Where the unit could go in time, enemies aside. Gunners and mounted infantry can go on foot.
ALWAYS_INLINE const Region *regions_for(const Field *field, const Unit *unit) {
    Gait gait = unit->row->type == GUN ? REGULAR_LINE : gait_of(unit->row, false);
    const uint8_t *bands = field->allowances.bands[gait];
    return field->atlas->regions[bands[DIFFICULT] ? DIFFICULT : bands[BROKEN] ? BROKEN : GOOD];
}

// The goal is an edge or the objective.
ALWAYS_INLINE bool has_way_to(const Field *field, const Unit *unit, int goal) {
    return regions_for(field, unit)[unit->at].goals >> goal & 1;
}

// Whether the ground would ever let the unit charge the target where it now stands.
ALWAYS_INLINE bool could_charge(const Field *field, const Unit *unit, const Unit *target) {
    const Region *regions = regions_for(field, unit);
    return regions[unit->at].number == regions[target->at].number &&
           field->allowances.bands[gait_of(unit->row, false)][target->square.going] >=
               field->params->move.charge;
}

ALWAYS_INLINE Octet holders_around(const Field *field, int at) {
    const uint8_t *here = field->holders + at;
    const uint8_t *above = here - field->map.stride, *below = here + field->map.stride;
    return (Octet){above[-1], above[0], above[1], here[-1], here[1], below[-1], below[0], below[1]};
}

// How much more effort is left from each square around than from this one.
ALWAYS_INLINE Octet slopes_around(const Field *field, const uint32_t *efforts, int at) {
    const int32_t *here = (const int32_t *)efforts + at;
    const int32_t *above = here - field->map.stride, *below = here + field->map.stride;
    return octet_from_quads((Quad){above[-1], above[0], above[1], here[-1]} - *here,
                            (Quad){here[1], below[-1], below[0], below[1]} - *here);
}

// The best square to enter as the nth of a move, or 0 if none leads towards the goal. All eight are
// weighed at once. Worse going never allows more bands.
ALWAYS_INLINE int next_step(const Field *field, const Walk *walk, const uint32_t *efforts, int at,
                            int nth) {
    _Static_assert((STEEPEST_STEP + 2 * EASY_STEP) * DIRECTIONS < UINT16_MAX, "ranks must fit");
    const uint8_t *bands = field->allowances.bands[walk->gait];
    const Frame *frame = field->armies[walk->side].frame;
    const Surroundings *ground = &field->atlas->surroundings[at];
    Octet slopes = slopes_around(field, efforts, at), holders = holders_around(field, at);
    int worst = GOOD + (bands[BROKEN] >= nth) + (bands[DIFFICULT] >= nth);
    Octet barred = (slopes >= 0) | (ground->goings > octet_of(worst)) | (holders == octet_of(2 - walk->side));
    Octet crowding = (holders > 0) & octet_of(walk->shares_squares ? 0 : EASY_STEP);
    Octet exposure = ground->bare & octet_of(walk->seeks_cover ? EASY_STEP - 1 : 0);
    UnsignedOctet effort = (UnsignedOctet)slopes + (UnsignedOctet)(crowding + exposure + STEEPEST_STEP);
    int best = octet_lowest((Octet)(effort * DIRECTIONS) | frame->ways | barred).value;
    return best == UINT16_MAX ? 0 : at + frame->steps[best % DIRECTIONS];
}

static inline int end_of_walk(const Field *field, const Walk *walk) {
    const uint8_t *bands = field->allowances.bands[walk->gait];
    const uint32_t *efforts =
        route_to(field->atlas, &field->map, walk->gait, walk->goal, walk->from);
    int at = walk->from, end = at;
    field->atlas->work += bands[GOOD];
    for (int nth = 1, allowance = bands[GOOD]; nth <= allowance; nth++) {
        at = next_step(field, walk, efforts, at, nth);
        if (!at)
            break;
        Square square = field->map.squares[at];
        allowance = least(allowance, bands[square.going]);
        if (field->holders[at] && !walk->shares_squares)
            continue;
        end = at;
        if (walk->wary_of && bands_apart(square, walk->wary_of->square) <= walk->stop_at &&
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
    field->atlas->work += bands[GOOD];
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
    const int *steps = field->armies[unit->side].frame->steps;
    Atlas *atlas = field->atlas;
    int found = 0, seen = 1, done = 0;
    atlas->queue[0] = (uint16_t)unit->at;
    for (int left = allowance - field->params->move.charge; left > 0 && !found; left--)
        for (int ring_end = seen; done < ring_end && !found; done++)
            for (int way = 0; way < DIRECTIONS && !found; way++) {
                int next = atlas->queue[done] + steps[way];
                Square square = field->map.squares[next];
                int gap = bands_apart(square, target->square);
                if (gap > left || bands[square.going] < allowance || atlas->visited[next] ||
                    field->holders[next] == target->side + 1 || next == unit->at)
                    continue;
                atlas->visited[next] = true;
                atlas->queue[seen++] = (uint16_t)next;
                found = gap == 1 && !field->holders[next] ? next : 0;
            }
    atlas->work += seen;
    while (seen-- > 0)
        atlas->visited[atlas->queue[seen]] = false;
    return found;
}

// A quick look, which spares most searches that would fail.
static inline bool has_room_beside(const Field *field, const Unit *unit, const Unit *target,
                                   int bands) {
    const int *steps = field->armies[unit->side].frame->steps;
    bool has = false;
    for (int way = 0; way < DIRECTIONS; way++) {
        int at = target->at + steps[way];
        Square square = field->map.squares[at];
        has |= !field->holders[at] & (square.going < IMPASSABLE) &
               (bands_apart(square, unit->square) <= bands);
    }
    return has;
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
