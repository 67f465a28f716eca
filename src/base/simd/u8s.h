// As many bytes side by side as the CPU path can take. A comparison gives 255 in each lane where it
// holds, and 0 elsewhere.
#pragma once

#include "base/simd/i16x8.h"

#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
enum { U8_LANES = 32 };
#else
enum { U8_LANES = 16 };
#endif

enum { MOST_U8_LANES = 32 }; // on any path

typedef uint8_t U8s __attribute__((vector_size(U8_LANES)));
typedef uint16_t BytePairs __attribute__((vector_size(U8_LANES)));

static inline U8s u8s_of(int value) {
    return (U8s){0} + (uint8_t)value;
}

static inline U8s u8s_at(const uint8_t *bytes) {
    U8s vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

static inline U8s u8s_greatest(U8s a, U8s b) {
#ifdef __AVX2__
    return (U8s)_mm256_max_epu8((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (U8s)_mm_max_epu8((__m128i)a, (__m128i)b);
#elif defined(__wasm_simd128__)
    return (U8s)wasm_u8x16_max((v128_t)a, (v128_t)b);
#else
    return b ^ ((a ^ b) & (U8s)(a > b));
#endif
}

static inline U8s u8s_least(U8s a, U8s b) {
#ifdef __AVX2__
    return (U8s)_mm256_min_epu8((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (U8s)_mm_min_epu8((__m128i)a, (__m128i)b);
#elif defined(__wasm_simd128__)
    return (U8s)wasm_u8x16_min((v128_t)a, (v128_t)b);
#else
    return b ^ ((a ^ b) & (U8s)(a < b));
#endif
}

static inline U8s u8s_apart(U8s a, U8s b) {
    return u8s_greatest(a, b) - u8s_least(a, b);
}

// A bit for each lane where a comparison held.
static inline unsigned u8s_bits(U8s mask) {
#ifdef __AVX2__
    return (unsigned)_mm256_movemask_epi8((__m256i)mask);
#elif defined(__SSE2__)
    return (unsigned)_mm_movemask_epi8((__m128i)mask);
#elif defined(__wasm_simd128__)
    return (unsigned)wasm_i8x16_bitmask((v128_t)mask);
#else
    unsigned bits = 0;
    for (int lane = 0; lane < U8_LANES; lane++)
        bits |= (mask[lane] & 1U) << lane;
    return bits;
#endif
}

// Eight of these, among which is the least.
static inline I16x8 lowest_eight(BytePairs pairs) {
#ifdef __AVX2__
    return u16x8_least((I16x8)_mm256_castsi256_si128((__m256i)pairs),
                       (I16x8)_mm256_extracti128_si256((__m256i)pairs, 1));
#else
    return (I16x8)pairs;
#endif
}

static inline int u8s_lowest(U8s vector) {
    return i16x8_lowest(lowest_eight((BytePairs)u8s_least(vector, (U8s)((BytePairs)vector >> 8))))
        .value;
}

// Eight of the numbers high * 256 + low, among which is the least.
static inline I16x8 u8s_lowest_pairs(U8s high, U8s low) {
#ifdef __AVX2__
    return lowest_eight(
        (BytePairs)_mm256_min_epu16(_mm256_unpacklo_epi8((__m256i)low, (__m256i)high),
                                    _mm256_unpackhi_epi8((__m256i)low, (__m256i)high)));
#else
    BytePairs a = (BytePairs)high, b = (BytePairs)low;
    return u16x8_least((I16x8)(a << 8 | (b & 0xff)), (I16x8)((a & 0xff00) | b >> 8));
#endif
}
