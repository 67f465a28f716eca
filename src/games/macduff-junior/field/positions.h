// Where an army's units stand, for measuring from a square to eight of them at a time.
#pragma once

#include "games/macduff-junior/field/map.h"

enum { FAR_AWAY = 10000, MOST_VECTORS = (MOST_UNITS + I16_LANES - 1) / I16_LANES };

typedef struct {
    I16x8 columns[MOST_VECTORS], rows[MOST_VECTORS];
    int vectors;
} Positions;

typedef struct {
    int index, gap; // in its army, and in bands
} UnitGap;

static inline void clear_positions(Positions *positions, int count) {
    positions->vectors = (count + I16_LANES - 1) / I16_LANES;
    for (int i = 0; i < positions->vectors; i++) {
        positions->columns[i] = i16x8_of(FAR_AWAY);
        positions->rows[i] = i16x8_of(0);
    }
}

static inline void note_position(Positions *positions, int index, Square square) {
    unsigned vector = (unsigned)index / I16_LANES, lane = (unsigned)index % I16_LANES;
    positions->columns[vector][lane] = square.column;
    positions->rows[vector][lane] = square.row;
}

static inline void forget_position(Positions *positions, int index) {
    positions->columns[index / I16_LANES][index % I16_LANES] = FAR_AWAY;
}

static inline I16x8 spans_from(I16x8 lines, int from) {
    return i16x8_abs(lines - (int16_t)from);
}

static inline I16x8 gaps_from(const Positions *positions, int vector, Square from) {
    return i16x8_greatest(spans_from(positions->columns[vector], from.column),
                          spans_from(positions->rows[vector], from.row));
}

static inline int least_gap(const Positions *positions, Square from) {
    I16x8 gaps = gaps_from(positions, 0, from);
    for (int i = 1; UNLIKELY(i < positions->vectors); i++)
        gaps = i16x8_least(gaps, gaps_from(positions, i, from));
    return i16x8_lowest(gaps).value;
}

// As place_in_view() for each unit. Places fit a lane, so a sum that wraps round does no harm.
static inline I16x8 places_in_view(const Positions *positions, int vector, const Viewpoint *view) {
    _Static_assert(LONGEST_SIDE * LONGEST_SIDE < UINT16_MAX, "a place must fit a lane");
    return (I16x8)((U16x8)positions->columns[vector] * (uint16_t)view->places_by_column +
                   (U16x8)positions->rows[vector] * (uint16_t)view->places_by_row +
                   (uint16_t)view->first_place);
}

// A unit's merit, its place in a side's view and its index in its army as one number, so that the
// greatest is the best unit, or of two as good the first in that view.
typedef int64_t Rank;
enum { INDICES = 1 << 8, PLACES = 1 << 16 };
static const Rank NOBODY = INT64_MIN;

static inline Rank rank_of(int merit, int place, int index) {
    return ((Rank)merit * PLACES + (PLACES - 1 - place)) * INDICES + index;
}

static inline Rank better_rank(Rank one, Rank other) {
    return one > other ? one : other;
}

static inline int index_of(Rank rank) {
    return (int)(rank & (INDICES - 1));
}

// The merit falls with the gap, and then with how far aside the unit lies: a byte for each.
static inline Rank nearest_rank(const Positions *positions, int vector, Square from,
                                const Viewpoint *view) {
    _Static_assert(LONGEST_SIDE < UINT8_MAX && MOST_UNITS <= UINT8_MAX, "each must fit a byte");
    I16x8 columns = spans_from(positions->columns[vector], from.column);
    I16x8 rows = spans_from(positions->rows[vector], from.row);
    I16x8 gaps = i16x8_least(i16x8_greatest(columns, rows), i16x8_of(UINT8_MAX));
    I16x8 distances = (I16x8)((U16x8)gaps << 8) | i16x8_least(columns, rows);
    int nearest = i16x8_lowest(distances).value;
    LowestLane first =
        i16x8_lowest(places_in_view(positions, vector, view) | (distances != i16x8_of(nearest)));
    return rank_of(-nearest, first.value, vector * I16_LANES + first.lane);
}

// Returns its index.
static inline int nearest_position(const Positions *positions, Square from, const Viewpoint *view) {
    Rank best = nearest_rank(positions, 0, from, view);
    for (int i = 1; UNLIKELY(i < positions->vectors); i++)
        best = better_rank(best, nearest_rank(positions, i, from, view));
    return index_of(best);
}

// The units within so many bands of a square, to be taken one by one.
typedef struct {
    const Positions *positions;
    Square from;
    int bands, vector;
    unsigned left; // a bit for each in this vector
    I16x8 gaps;
} NearbyUnits;

static inline void measure_vector(NearbyUnits *nearby) {
    nearby->gaps = gaps_from(nearby->positions, nearby->vector, nearby->from);
    nearby->left = i16x8_bits(nearby->gaps <= (int16_t)nearby->bands);
}

static inline NearbyUnits positions_within(const Positions *positions, Square from, int bands) {
    NearbyUnits nearby = {.positions = positions, .from = from, .bands = bands};
    measure_vector(&nearby);
    return nearby;
}

static inline bool any_left(NearbyUnits *nearby) {
    while (!nearby->left && UNLIKELY(++nearby->vector < nearby->positions->vectors))
        measure_vector(nearby);
    return nearby->left;
}

static inline UnitGap take_next(NearbyUnits *nearby) {
    int lane = i16x8_first(nearby->left);
    I16x8 gaps = nearby->gaps; // a copy, or indexing would keep the whole struct out of registers
    nearby->left = i16x8_after_first(nearby->left);
    return (UnitGap){nearby->vector * I16_LANES + lane, gaps[lane]};
}
