// The eight squares around one, side by side in reading order.
#pragma once

#include "base/simd/i16x8.h"

#include <string.h>

// The rows above and below are each read as four squares, and the odd one is then replaced by a
// square beside the middle. The map's border keeps every read within it.
static inline I16x8 values_around(const int16_t *here, ptrdiff_t stride) {
    typedef uint64_t Rows __attribute__((vector_size(sizeof(I16x8))));
    uint64_t above = 0, below = 0;
    memcpy(&above, here - stride - 1, sizeof above);
    memcpy(&below, here + stride - 2, sizeof below);
    I16x8 values = (I16x8)(Rows){above, below};
    values[3] = here[-1];
    values[4] = here[1];
    return values;
}

// By how much each exceeds the one in the middle, as far as a lane can hold it.
static inline I16x8 slopes_around(const uint32_t *here, ptrdiff_t stride) {
    I32x4 first, last;
    memcpy(&first, here - stride - 1, sizeof first);
    memcpy(&last, here + stride - 2, sizeof last);
    first[3] = (int32_t)here[-1];
    last[0] = (int32_t)here[1];
    return i16x8_join(first - (int32_t)*here, last - (int32_t)*here);
}
