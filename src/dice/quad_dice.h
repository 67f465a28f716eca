// A draw in every lane of a Quad at once: four generators side by side, and tables to suit them.
#pragma once

#include "base/quad.h"
#include "dice/pool.h"

#include <string.h>

// Passed only by address, since how a vector this wide is passed depends on the processor.
typedef uint64_t QuadWords __attribute__((vector_size(LANES * sizeof(uint64_t))));

typedef struct {
    QuadWords state[4];
} QuadRng;

// A TableColumn packed so that one load fetches it. The cut is moved down by 2^31, since vectors
// compare signed numbers best.
typedef struct {
    int32_t cut;
    uint32_t values; // the first in the lower half
} QuadColumn;

enum { QUAD_VALUE_BITS = 16 };

typedef struct {
    const QuadColumn *columns;
    int shift;
} QuadTable;

// Packed copies of `count` shelved tables, whose values must fit in QUAD_VALUE_BITS.
const QuadTable *quad_tables(Shelf *shelf, const Table *tables, int count);

ALWAYS_INLINE void quad_rng_seed(QuadRng *rng, uint64_t seed) {
    uint64_t words[4][LANES];
    for (int i = 0; i < 4; i++)
        for (int lane = 0; lane < LANES; lane++)
            words[i][lane] = splitmix_next(&seed);
    memcpy(rng->state, words, sizeof words);
}

// rng_next() in each lane.
ALWAYS_INLINE void quad_rng_next(QuadRng *rng, QuadWords *words) {
    QuadWords *s = rng->state;
    QuadWords sum = s[0] + s[3], shifted = s[1] << 17;
    *words = (sum << 23 | sum >> 41) + s[0];
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = s[3] << 45 | s[3] >> 19;
}

// Two columns as they lie in memory: cut, values, cut, values.
ALWAYS_INLINE Quad quad_of_columns(const QuadColumn *a, const QuadColumn *b) {
    typedef uint64_t Halves __attribute__((vector_size(sizeof(Quad))));
    uint64_t first, second;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return (Quad)(Halves){first, second};
}

// A draw in each lane, from the one of `tables` that the lane of `which` names.
ALWAYS_INLINE Quad quad_draw(QuadRng *rng, const QuadTable *tables, Quad which) {
    QuadWords words;
    quad_rng_next(rng, &words);
    const QuadColumn *columns[LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        const QuadTable *table = &tables[(uint32_t)which[lane]];
        columns[lane] = &table->columns[words[lane] >> table->shift];
    }
    Quad low = quad_of_columns(columns[0], columns[1]),
         high = quad_of_columns(columns[2], columns[3]);
    Quad cuts = QUAD_PICK(low, high, 0, 2, 4, 6), values = QUAD_PICK(low, high, 1, 3, 5, 7);
    Quad first = __builtin_convertvector(words, Quad) < cuts;
    return quad_choose(first, values, values >> QUAD_VALUE_BITS) & ((1 << QUAD_VALUE_BITS) - 1);
}
