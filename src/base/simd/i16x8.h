// Eight small numbers side by side: the units of an army, or the squares around one. A comparison
// gives -1 in each lane where it holds, and 0 elsewhere.
#pragma once

#include "base/simd/i32x4.h"

#ifdef __SSE4_1__
#include <smmintrin.h>
#endif

enum { I16_LANES = 8 };

typedef int16_t I16x8 __attribute__((vector_size(I16_LANES * sizeof(int16_t))));
typedef uint16_t U16x8 __attribute__((vector_size(sizeof(I16x8))));

static inline I16x8 i16x8_of(int value) {
    return (I16x8){0} + (int16_t)value;
}

static inline I16x8 i16x8_greatest(I16x8 a, I16x8 b) {
#ifdef __SSE2__
    return (I16x8)_mm_max_epi16((__m128i)a, (__m128i)b);
#elif defined(__wasm_simd128__)
    return (I16x8)wasm_i16x8_max((v128_t)a, (v128_t)b);
#else
    return b ^ ((a ^ b) & (a > b));
#endif
}

static inline I16x8 i16x8_least(I16x8 a, I16x8 b) {
#ifdef __SSE2__
    return (I16x8)_mm_min_epi16((__m128i)a, (__m128i)b);
#elif defined(__wasm_simd128__)
    return (I16x8)wasm_i16x8_min((v128_t)a, (v128_t)b);
#else
    return b ^ ((a ^ b) & (a < b));
#endif
}

// With the lanes read as unsigned.
static inline I16x8 u16x8_least(I16x8 a, I16x8 b) {
#ifdef __SSE4_1__
    return (I16x8)_mm_min_epu16((__m128i)a, (__m128i)b);
#else
    return i16x8_least(a ^ INT16_MIN, b ^ INT16_MIN) ^ INT16_MIN;
#endif
}

static inline I16x8 i16x8_abs(I16x8 vector) {
#ifdef __SSE4_1__
    return (I16x8)_mm_abs_epi16((__m128i)vector);
#else
    return i16x8_greatest(vector, -vector);
#endif
}

// A bit for each lane where a comparison held.
static inline unsigned i16x8_bits(I16x8 mask) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16((__m128i)mask, _mm_setzero_si128()));
#elif defined(__wasm_simd128__)
    return (unsigned)wasm_i16x8_bitmask((v128_t)mask);
#else
    unsigned bits = 0;
    for (int lane = 0; lane < I16_LANES; lane++)
        bits |= (unsigned)(mask[lane] & 1) << lane;
    return bits;
#endif
}

// The same for sixteen lanes.
static inline unsigned i16x8_bits_of_two(I16x8 low, I16x8 high) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16((__m128i)low, (__m128i)high));
#else
    return i16x8_bits(low) | i16x8_bits(high) << I16_LANES;
#endif
}

// The first lane among such bits, which must have one; and the bits without it.
static inline int i16x8_first(unsigned bits) {
    return __builtin_ctz(bits);
}

static inline unsigned i16x8_after_first(unsigned bits) {
    return bits & (bits - 1);
}

// Two vectors end to end. A value that does not fit becomes the nearest that does.
static inline I16x8 i16x8_join(I32x4 low, I32x4 high) {
#ifdef __SSE2__
    return (I16x8)_mm_packs_epi32((__m128i)low, (__m128i)high);
#elif defined(__wasm_simd128__)
    return (I16x8)wasm_i16x8_narrow_i32x4((v128_t)low, (v128_t)high);
#else
    I16x8 vector = {0};
    for (int lane = 0; lane < I16_LANES; lane++)
        vector[lane] =
            (int16_t)clamp((lane < I32_LANES ? low : high)[lane % I32_LANES], INT16_MIN, INT16_MAX);
    return vector;
#endif
}

typedef struct {
    int value, lane;
} LowestLane;

// The lowest value, and the first lane that has it. Lanes are read as unsigned, so -1 is highest.
static inline LowestLane i16x8_lowest(I16x8 vector) {
#ifdef __SSE4_1__
    int both = _mm_cvtsi128_si32(_mm_minpos_epu16((__m128i)vector));
    return (LowestLane){both & UINT16_MAX, both >> 16};
#else
    I16x8 ranks = vector ^ INT16_MIN;
    I32x4 pairs = (I32x4)ranks;
    pairs = (I32x4)i16x8_least(ranks, (I16x8)(I32x4){pairs[2], pairs[3], pairs[0], pairs[1]});
    I16x8 low = i16x8_least((I16x8)pairs, (I16x8)(I32x4){pairs[1], pairs[0], pairs[3], pairs[2]});
    low = i16x8_least(low, (I16x8){low[1], low[0], low[3], low[2], low[5], low[4], low[7], low[6]});
    return (LowestLane){low[0] - INT16_MIN, i16x8_first(i16x8_bits(ranks == low))};
#endif
}
