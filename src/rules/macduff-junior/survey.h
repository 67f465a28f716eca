// Measuring from one square to every unit of an army, eight units at a time.
#pragma once

#include "rules/macduff-junior/map.h"

enum { FAR_AWAY = 10000 };

typedef struct {
    Octet columns[(MOST_UNITS + OCTET - 1) / OCTET], rows[(MOST_UNITS + OCTET - 1) / OCTET];
    int octets;
} Positions;

typedef struct {
    int place, gap; // its place in its army, and its distance
} Sighting;

static inline void clear_positions(Positions *positions, int count) {
    positions->octets = (count + OCTET - 1) / OCTET;
    for (int i = 0; i < positions->octets; i++) {
        positions->columns[i] = octet_of(FAR_AWAY);
        positions->rows[i] = octet_of(0);
    }
}

ALWAYS_INLINE void note_position(Positions *positions, int place, Square square) {
    unsigned octet = (unsigned)place / OCTET, lane = (unsigned)place % OCTET;
    positions->columns[octet][lane] = square.column;
    positions->rows[octet][lane] = square.row;
}

ALWAYS_INLINE void forget_position(Positions *positions, int place) {
    positions->columns[place / OCTET][place % OCTET] = FAR_AWAY;
}

ALWAYS_INLINE Octet spans_from(Octet lines, int from) {
    return octet_abs(lines - (int16_t)from);
}

ALWAYS_INLINE Octet gaps_from(const Positions *positions, int octet, Square from) {
    return octet_greatest(spans_from(positions->columns[octet], from.column),
                          spans_from(positions->rows[octet], from.row));
}

ALWAYS_INLINE int least_gap(const Positions *positions, Square from) {
    Octet gaps = gaps_from(positions, 0, from);
    for (int i = 1; UNLIKELY(i < positions->octets); i++)
        gaps = octet_least(gaps, gaps_from(positions, i, from));
    return octet_lowest(gaps).value;
}

// A byte each for the gap, for how far aside the unit lies, and for its place in the army.
ALWAYS_INLINE int nearest_rank(const Positions *positions, int octet, Square from) {
    _Static_assert(LONGEST_SIDE < UINT8_MAX && MOST_UNITS <= UINT8_MAX, "each must fit a byte");
    Octet columns = spans_from(positions->columns[octet], from.column);
    Octet rows = spans_from(positions->rows[octet], from.row);
    Octet gaps = octet_least(octet_greatest(columns, rows), octet_of(UINT8_MAX));
    Lowest nearest = octet_lowest((Octet)((UnsignedOctet)gaps << 8) | octet_least(columns, rows));
    return nearest.value << 8 | (octet * OCTET + nearest.lane);
}

ALWAYS_INLINE Sighting nearest_position(const Positions *positions, Square from) {
    int best = nearest_rank(positions, 0, from);
    for (int i = 1; UNLIKELY(i < positions->octets); i++)
        best = least(best, nearest_rank(positions, i, from));
    return (Sighting){(uint8_t)best, best >> 16};
}

// The places within so many bands of a square, to be taken one by one.
typedef struct {
    const Positions *positions;
    Square from;
    int bands, octet;
    unsigned left; // a bit for each in this octet
    Octet gaps;
} Survey;

ALWAYS_INLINE void measure(Survey *survey) {
    survey->gaps = gaps_from(survey->positions, survey->octet, survey->from);
    survey->left = octet_bits(survey->gaps <= (int16_t)survey->bands);
}

ALWAYS_INLINE Survey positions_within(const Positions *positions, Square from, int bands) {
    Survey survey = {.positions = positions, .from = from, .bands = bands};
    measure(&survey);
    return survey;
}

ALWAYS_INLINE bool any_left(Survey *survey) {
    while (!survey->left && UNLIKELY(++survey->octet < survey->positions->octets))
        measure(survey);
    return survey->left;
}

ALWAYS_INLINE Sighting take_next(Survey *survey) {
    int lane = __builtin_ctz(survey->left);
    Octet gaps = survey->gaps; // a copy, or indexing would keep the whole survey out of registers
    survey->left &= survey->left - 1;
    return (Sighting){survey->octet * OCTET + lane, gaps[lane]};
}
