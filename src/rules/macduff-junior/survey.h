// Measuring from one square to every unit of an army, eight units at a time.
#pragma once

#include "rules/macduff-junior/map.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { OCTET = 8, FAR_AWAY = 10000 };

typedef int16_t Octet __attribute__((vector_size(OCTET * sizeof(int16_t))));

typedef struct {
    Octet columns[(MOST_UNITS + OCTET - 1) / OCTET], rows[(MOST_UNITS + OCTET - 1) / OCTET];
    int octets;
} Positions;

ALWAYS_INLINE Octet octet_greatest(Octet a, Octet b) {
#ifdef __SSE2__
    return (Octet)_mm_max_epi16((__m128i)a, (__m128i)b);
#else
    return b ^ ((a ^ b) & (a > b));
#endif
}

// A bit for each lane where a comparison held.
ALWAYS_INLINE unsigned octet_bits(Octet mask) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16((__m128i)mask, _mm_setzero_si128()));
#else
    unsigned bits = 0;
    for (int lane = 0; lane < OCTET; lane++)
        bits |= (unsigned)(mask[lane] & 1) << lane;
    return bits;
#endif
}

static inline void clear_positions(Positions *positions, int count) {
    positions->octets = (count + OCTET - 1) / OCTET;
    for (int i = 0; i < positions->octets; i++)
        positions->columns[i] = positions->rows[i] = (Octet){0} + FAR_AWAY;
}

ALWAYS_INLINE void note_position(Positions *positions, int place, Square square) {
    positions->columns[place / OCTET][place % OCTET] = square.column;
    positions->rows[place / OCTET][place % OCTET] = square.row;
}

ALWAYS_INLINE void forget_position(Positions *positions, int place) {
    positions->columns[place / OCTET][place % OCTET] = FAR_AWAY;
}

ALWAYS_INLINE Octet gaps_from(const Positions *positions, int octet, Square from) {
    Octet columns = positions->columns[octet] - (int16_t)from.column;
    Octet rows = positions->rows[octet] - (int16_t)from.row;
    return octet_greatest(octet_greatest(columns, -columns), octet_greatest(rows, -rows));
}

ALWAYS_INLINE int least_gap(const Positions *positions, Square from) {
    Octet nearness = -gaps_from(positions, 0, from);
    for (int i = 1; i < positions->octets; i++)
        nearness = octet_greatest(nearness, -gaps_from(positions, i, from));
    int16_t nearest = nearness[0];
    for (int lane = 1; lane < OCTET; lane++)
        nearest = (int16_t)greatest(nearest, nearness[lane]);
    return -nearest;
}

ALWAYS_INLINE int positions_within(const Positions *positions, Square from, int bands,
                                   uint8_t *places) {
    int count = 0;
    for (int i = 0; i < positions->octets; i++)
        for (unsigned bits = octet_bits(gaps_from(positions, i, from) <= (int16_t)bands); bits;
             bits &= bits - 1)
            places[count++] = (uint8_t)(i * OCTET + __builtin_ctz(bits));
    return count;
}
