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

// A byte each for the gap, for how far aside the unit lies, and for its index in the army.
static inline int nearest_rank(const Positions *positions, int vector, Square from) {
    _Static_assert(LONGEST_SIDE < UINT8_MAX && MOST_UNITS <= UINT8_MAX, "each must fit a byte");
    I16x8 columns = spans_from(positions->columns[vector], from.column);
    I16x8 rows = spans_from(positions->rows[vector], from.row);
    I16x8 gaps = i16x8_least(i16x8_greatest(columns, rows), i16x8_of(UINT8_MAX));
    LowestLane nearest = i16x8_lowest((I16x8)((U16x8)gaps << 8) | i16x8_least(columns, rows));
    return nearest.value << 8 | (vector * I16_LANES + nearest.lane);
}

static inline UnitGap nearest_position(const Positions *positions, Square from) {
    int best = nearest_rank(positions, 0, from);
    for (int i = 1; UNLIKELY(i < positions->vectors); i++)
        best = least(best, nearest_rank(positions, i, from));
    return (UnitGap){(uint8_t)best, best >> 16};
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

// A unit's merit and its index in its army as one number, so that the greatest is the best unit, or
// the earlier of two as good.
enum { INDICES = 256, NOBODY = INT32_MIN };

static inline int rank_of(int merit, int index) {
    return merit * INDICES + (INDICES - 1 - index);
}

static inline int index_of(int rank) {
    return ~rank & (INDICES - 1);
}

static inline int merit_of(int rank) {
    return rank / INDICES;
}
