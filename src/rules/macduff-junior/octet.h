// Eight small numbers side by side: the units of an army, or the squares around one. A comparison
// gives -1 in each lane where it holds, and 0 elsewhere.
#pragma once

#include "base/quad.h"

#ifdef __SSE4_1__
#include <smmintrin.h>
#endif

enum { OCTET = 8 };

typedef int16_t Octet __attribute__((vector_size(OCTET * sizeof(int16_t))));
typedef uint16_t UnsignedOctet __attribute__((vector_size(sizeof(Octet))));

ALWAYS_INLINE Octet octet_of(int value) {
    return (Octet){0} + (int16_t)value;
}

ALWAYS_INLINE Octet octet_greatest(Octet a, Octet b) {
#ifdef __SSE2__
    return (Octet)_mm_max_epi16((__m128i)a, (__m128i)b);
#else
    return b ^ ((a ^ b) & (a > b));
#endif
}

ALWAYS_INLINE Octet octet_least(Octet a, Octet b) {
#ifdef __SSE2__
    return (Octet)_mm_min_epi16((__m128i)a, (__m128i)b);
#else
    return b ^ ((a ^ b) & (a < b));
#endif
}

ALWAYS_INLINE Octet octet_abs(Octet octet) {
#ifdef __SSE4_1__
    return (Octet)_mm_abs_epi16((__m128i)octet);
#else
    return octet_greatest(octet, -octet);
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

// Two quads end to end. A value that does not fit becomes the nearest that does.
ALWAYS_INLINE Octet octet_from_quads(Quad low, Quad high) {
#ifdef __SSE2__
    return (Octet)_mm_packs_epi32((__m128i)low, (__m128i)high);
#else
    Octet octet = {0};
    for (int lane = 0; lane < OCTET; lane++)
        octet[lane] =
            (int16_t)clamp((lane < LANES ? low : high)[lane % LANES], INT16_MIN, INT16_MAX);
    return octet;
#endif
}

typedef struct {
    int value, lane;
} Lowest;

// The lowest value, and the first lane that has it. Lanes are read as unsigned, so -1 is highest.
ALWAYS_INLINE Lowest octet_lowest(Octet octet) {
#ifdef __SSE4_1__
    int both = _mm_cvtsi128_si32(_mm_minpos_epu16((__m128i)octet));
    return (Lowest){both & UINT16_MAX, both >> 16};
#else
    Octet ranks = octet ^ INT16_MIN;
    Quad pairs = (Quad)ranks;
    pairs = (Quad)octet_least(ranks, (Octet)(Quad){pairs[2], pairs[3], pairs[0], pairs[1]});
    Octet low = octet_least((Octet)pairs, (Octet)(Quad){pairs[1], pairs[0], pairs[3], pairs[2]});
    low = octet_least(low, (Octet){low[1], low[0], low[3], low[2], low[5], low[4], low[7], low[6]});
    return (Lowest){low[0] - INT16_MIN, __builtin_ctz(octet_bits(ranks == low))};
#endif
}
