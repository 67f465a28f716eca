// Four whole numbers side by side, in the compiler's vector type. The usual operators work lane by
// lane, and a comparison gives a mask: -1 where it holds and 0 elsewhere. So `count & mask` is the
// count where the mask holds, and no branch is needed.
#pragma once

#include "base/common.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LANES = 4 };

typedef int32_t Quad __attribute__((vector_size(LANES * sizeof(int32_t))));

// The lanes named, in that order; those of `b` are numbered on from those of `a`.
#ifdef __clang__
#define QUAD_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define QUAD_PICK(a, b, ...) __builtin_shuffle(a, b, (Quad){__VA_ARGS__})
#endif
#define QUAD_SHUFFLE(quad, ...) QUAD_PICK(quad, quad, __VA_ARGS__)

ALWAYS_INLINE Quad quad_of(int value) {
    return (Quad){value, value, value, value};
}

// A compiler may make one instruction of this, where the machine has it.
ALWAYS_INLINE Quad quad_least(Quad a, Quad b) {
    Quad result = {0};
    for (int lane = 0; lane < LANES; lane++)
        result[lane] = least(a[lane], b[lane]);
    return result;
}

ALWAYS_INLINE Quad quad_greatest(Quad a, Quad b) {
    Quad result = {0};
    for (int lane = 0; lane < LANES; lane++)
        result[lane] = greatest(a[lane], b[lane]);
    return result;
}

ALWAYS_INLINE Quad quad_choose(Quad mask, Quad if_so, Quad if_not) {
    return (if_so & mask) | (if_not & ~mask);
}

ALWAYS_INLINE bool quad_any(Quad mask) {
#ifdef __SSE2__
    return _mm_movemask_epi8((__m128i)mask) != 0;
#else
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

// The sum of the lanes, in every lane.
ALWAYS_INLINE Quad quad_total(Quad quad) {
    quad += QUAD_SHUFFLE(quad, 2, 3, 0, 1);
    return quad + QUAD_SHUFFLE(quad, 1, 0, 3, 2);
}

ALWAYS_INLINE int quad_sum(Quad quad) {
    return quad_total(quad)[0];
}

// The mask of the lane that is higher than every other, if there is one.
ALWAYS_INLINE Quad quad_is_highest(Quad quad) {
    return (quad > QUAD_SHUFFLE(quad, 1, 2, 3, 0)) & (quad > QUAD_SHUFFLE(quad, 2, 3, 0, 1)) &
           (quad > QUAD_SHUFFLE(quad, 3, 0, 1, 2));
}

// In each lane, the sum of the lanes before it.
ALWAYS_INLINE Quad quad_sums_before(Quad quad) {
    Quad sums = quad + (QUAD_SHUFFLE(quad, 0, 0, 1, 2) & (Quad){0, -1, -1, -1});
    sums += QUAD_SHUFFLE(sums, 0, 1, 0, 1) & (Quad){0, 0, -1, -1};
    return sums - quad;
}

// Moves as much as it can of `wanted` out of `stock`, lowering both, and returns that amount.
ALWAYS_INLINE Quad quad_take(Quad *stock, Quad *wanted) {
    Quad taken = quad_least(*stock, *wanted);
    *stock -= taken;
    *wanted -= taken;
    return taken;
}

// The mask of the lanes whose bits are set among the lowest four.
ALWAYS_INLINE Quad quad_from_bits(uint64_t bits) {
    return (quad_of((int)(bits & 15)) & (Quad){1, 2, 4, 8}) != 0;
}
