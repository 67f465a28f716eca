// Four whole numbers side by side, in the compiler's vector type. The usual operators work lane by
// lane, and a comparison gives a mask: -1 where it holds and 0 elsewhere. Masks combine with &
// (and), | (or) and ~ (not), and stand in for an `if` in the functions below.
#pragma once

#include "base/common.h"

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

enum { I32_LANES = 4 };

typedef int32_t I32x4 __attribute__((vector_size(I32_LANES * sizeof(int32_t))));

// The lanes named, in that order; those of `b` are numbered on from those of `a`.
#ifdef __clang__
#define I32X4_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define I32X4_PICK(a, b, ...) __builtin_shuffle(a, b, (I32x4){__VA_ARGS__})
#endif
#define I32X4_SHUFFLE(vector, ...) I32X4_PICK(vector, vector, __VA_ARGS__)

static inline I32x4 i32x4_of(int value) {
    return (I32x4){value, value, value, value};
}

// A compiler may make one instruction of this, where the machine has it.
static inline I32x4 i32x4_least(I32x4 a, I32x4 b) {
#ifdef __wasm_simd128__
    return (I32x4)wasm_i32x4_min((v128_t)a, (v128_t)b);
#else
    I32x4 result = {0};
    for (int lane = 0; lane < I32_LANES; lane++)
        result[lane] = least(a[lane], b[lane]);
    return result;
#endif
}

static inline I32x4 i32x4_greatest(I32x4 a, I32x4 b) {
#ifdef __wasm_simd128__
    return (I32x4)wasm_i32x4_max((v128_t)a, (v128_t)b);
#else
    I32x4 result = {0};
    for (int lane = 0; lane < I32_LANES; lane++)
        result[lane] = greatest(a[lane], b[lane]);
    return result;
#endif
}

// In each lane, mask ? if_so : if_not.
static inline I32x4 i32x4_choose(I32x4 mask, I32x4 if_so, I32x4 if_not) {
    return (if_so & mask) | (if_not & ~mask);
}

// In each lane, mask ? values : 0.
static inline I32x4 i32x4_only(I32x4 mask, I32x4 values) {
    return values & mask;
}

// In each lane, mask ? 0 : values.
static inline I32x4 i32x4_except(I32x4 mask, I32x4 values) {
    return values & ~mask;
}

// In each lane, mask ? value : 0.
static inline I32x4 i32x4_put(I32x4 mask, int value) {
    return value & mask;
}

// The mask of every lane, or of none.
static inline I32x4 i32x4_all_if(bool condition) {
    return i32x4_of(-(int)condition);
}

static inline bool i32x4_any(I32x4 mask) {
#ifdef __SSE2__
    return _mm_movemask_epi8((__m128i)mask) != 0;
#elif defined(__wasm_simd128__)
    return wasm_v128_any_true((v128_t)mask);
#else
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

// The sum of the lanes, in every lane.
static inline I32x4 i32x4_total(I32x4 vector) {
    vector += I32X4_SHUFFLE(vector, 2, 3, 0, 1);
    return vector + I32X4_SHUFFLE(vector, 1, 0, 3, 2);
}

static inline int i32x4_sum(I32x4 vector) {
    return i32x4_total(vector)[0];
}

// The mask of the lane that is higher than every other, if there is one.
static inline I32x4 i32x4_is_highest(I32x4 vector) {
    return (vector > I32X4_SHUFFLE(vector, 1, 2, 3, 0)) &
           (vector > I32X4_SHUFFLE(vector, 2, 3, 0, 1)) &
           (vector > I32X4_SHUFFLE(vector, 3, 0, 1, 2));
}

// In each lane, the sum of the lanes before it.
static inline I32x4 i32x4_sums_before(I32x4 vector) {
    I32x4 sums = vector + (I32X4_SHUFFLE(vector, 0, 0, 1, 2) & (I32x4){0, -1, -1, -1});
    sums += I32X4_SHUFFLE(sums, 0, 1, 0, 1) & (I32x4){0, 0, -1, -1};
    return sums - vector;
}

// Moves as much as it can of `wanted` out of `stock`, lowering both, and returns that amount.
static inline I32x4 i32x4_take(I32x4 *stock, I32x4 *wanted) {
    I32x4 taken = i32x4_least(*stock, *wanted);
    *stock -= taken;
    *wanted -= taken;
    return taken;
}

// The mask of the lanes whose bits are set among the lowest four.
static inline I32x4 i32x4_from_bits(uint64_t bits) {
    return (i32x4_of((int)(bits & 15)) & (I32x4){1, 2, 4, 8}) != 0;
}
