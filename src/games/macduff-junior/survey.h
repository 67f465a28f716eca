// Measuring from one square to every unit of an army, eight units at a time.
#pragma once

#include "games/macduff-junior/map.h"

enum { FAR_AWAY = 10000 };

typedef struct {
    I16x8 columns[(MOST_UNITS + I16_LANES - 1) / I16_LANES],
        rows[(MOST_UNITS + I16_LANES - 1) / I16_LANES];
    int vectors;
} Positions;

typedef struct {
    int place, gap; // its place in its army, and its distance
} Sighting;

static inline void clear_positions(Positions *positions, int count) {
    positions->vectors = (count + I16_LANES - 1) / I16_LANES;
    for (int i = 0; i < positions->vectors; i++) {
        positions->columns[i] = i16x8_of(FAR_AWAY);
        positions->rows[i] = i16x8_of(0);
    }
}

static inline void note_position(Positions *positions, int place, Square square) {
    unsigned vector = (unsigned)place / I16_LANES, lane = (unsigned)place % I16_LANES;
    positions->columns[vector][lane] = square.column;
    positions->rows[vector][lane] = square.row;
}

static inline void forget_position(Positions *positions, int place) {
    positions->columns[place / I16_LANES][place % I16_LANES] = FAR_AWAY;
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

// A byte each for the gap, for how far aside the unit lies, and for its place in the army.
static inline int nearest_rank(const Positions *positions, int vector, Square from) {
    _Static_assert(LONGEST_SIDE < UINT8_MAX && MOST_UNITS <= UINT8_MAX, "each must fit a byte");
    I16x8 columns = spans_from(positions->columns[vector], from.column);
    I16x8 rows = spans_from(positions->rows[vector], from.row);
    I16x8 gaps = i16x8_least(i16x8_greatest(columns, rows), i16x8_of(UINT8_MAX));
    Lowest nearest = i16x8_lowest((I16x8)((U16x8)gaps << 8) | i16x8_least(columns, rows));
    return nearest.value << 8 | (vector * I16_LANES + nearest.lane);
}

static inline Sighting nearest_position(const Positions *positions, Square from) {
    int best = nearest_rank(positions, 0, from);
    for (int i = 1; UNLIKELY(i < positions->vectors); i++)
        best = least(best, nearest_rank(positions, i, from));
    return (Sighting){(uint8_t)best, best >> 16};
}

// The places within so many bands of a square, to be taken one by one.
typedef struct {
    const Positions *positions;
    Square from;
    int bands, vector;
    unsigned left; // a bit for each in this vector
    I16x8 gaps;
} Survey;

static inline void measure(Survey *survey) {
    survey->gaps = gaps_from(survey->positions, survey->vector, survey->from);
    survey->left = i16x8_bits(survey->gaps <= (int16_t)survey->bands);
}

static inline Survey positions_within(const Positions *positions, Square from, int bands) {
    Survey survey = {.positions = positions, .from = from, .bands = bands};
    measure(&survey);
    return survey;
}

static inline bool any_left(Survey *survey) {
    while (!survey->left && UNLIKELY(++survey->vector < survey->positions->vectors))
        measure(survey);
    return survey->left;
}

static inline Sighting take_next(Survey *survey) {
    int lane = __builtin_ctz(survey->left);
    I16x8 gaps = survey->gaps; // a copy, or indexing would keep the whole survey out of registers
    survey->left &= survey->left - 1;
    return (Sighting){survey->vector * I16_LANES + lane, gaps[lane]};
}
