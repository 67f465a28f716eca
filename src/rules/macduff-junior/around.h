// The eight squares around one, side by side in reading order.
#pragma once

#include "rules/macduff-junior/octet.h"

#include <string.h>

// The rows above and below are each read as four squares, and the odd one is then replaced by a
// square beside the middle. The map's border keeps every read within it.
ALWAYS_INLINE Octet values_around(const int16_t *here, ptrdiff_t stride) {
    typedef uint64_t Rows __attribute__((vector_size(sizeof(Octet))));
    uint64_t above = 0, below = 0;
    memcpy(&above, here - stride - 1, sizeof above);
    memcpy(&below, here + stride - 2, sizeof below);
    Octet values = (Octet)(Rows){above, below};
    values[3] = here[-1];
    values[4] = here[1];
    return values;
}

// By how much each exceeds the one in the middle, as far as a lane can hold it.
ALWAYS_INLINE Octet slopes_around(const uint32_t *here, ptrdiff_t stride) {
    Quad first, last;
    memcpy(&first, here - stride - 1, sizeof first);
    memcpy(&last, here + stride - 2, sizeof last);
    first[3] = (int32_t)here[-1];
    last[0] = (int32_t)here[1];
    return octet_from_quads(first - (int32_t)*here, last - (int32_t)*here);
}
