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

ALWAYS_INLINE Quad quad_of(int value) {
    return (Quad){value, value, value, value};
}

// Compilers make one instruction of this where the machine has it.
ALWAYS_INLINE Quad quad_least(Quad a, Quad b) {
    return b ^ ((a ^ b) & (a < b));
}

ALWAYS_INLINE Quad quad_greatest(Quad a, Quad b) {
    return b ^ ((a ^ b) & (a > b));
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

ALWAYS_INLINE int quad_sum(Quad quad) {
    quad += (Quad){quad[2], quad[3], quad[0], quad[1]};
    quad += (Quad){quad[1], quad[0], quad[3], quad[2]};
    return quad[0];
}

// The highest value, in every lane.
ALWAYS_INLINE Quad quad_highest(Quad quad) {
    quad = quad_greatest(quad, (Quad){quad[2], quad[3], quad[0], quad[1]});
    return quad_greatest(quad, (Quad){quad[1], quad[0], quad[3], quad[2]});
}

// In each lane, the sum of the lanes before it.
ALWAYS_INLINE Quad quad_sums_before(Quad quad) {
    Quad sums = quad + ((Quad){quad[0], quad[0], quad[1], quad[2]} & (Quad){0, -1, -1, -1});
    sums += (Quad){sums[0], sums[1], sums[0], sums[1]} & (Quad){0, 0, -1, -1};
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
