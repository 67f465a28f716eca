// A draw in every lane of an I32x4 at once: four generators side by side, and tables to suit them.
#pragma once

#include "base/simd/i32x4.h"
#include "dice/pool.h"

#include <string.h>

// Passed only by address, since how a vector this wide is passed depends on the processor.
typedef uint64_t U64x4 __attribute__((vector_size(I32_LANES * sizeof(uint64_t))));

typedef struct {
    U64x4 state[4];
} LaneRng;

// A TableColumn packed so that one load fetches it. The cut is moved down by 2^31, since vectors
// compare signed numbers best.
typedef struct {
    int32_t cut;
    uint32_t values; // the first in the lower half
} LaneColumn;

enum { LANE_VALUE_BITS = 16 };

typedef struct {
    const LaneColumn *columns;
    int shift;
} LaneTable;

// Packed copies of `count` cached tables, whose values must fit in LANE_VALUE_BITS.
const LaneTable *lane_tables(Cache *cache, const Table *tables, int count);

static inline void lane_rng_seed(LaneRng *rng, uint64_t seed) {
    uint64_t words[4][I32_LANES];
    for (int i = 0; i < 4; i++)
        for (int lane = 0; lane < I32_LANES; lane++)
            words[i][lane] = splitmix_next(&seed);
    memcpy(rng->state, words, sizeof words);
}

// rng_next() in each lane.
static inline void lane_rng_next(LaneRng *rng, U64x4 *words) {
    U64x4 *s = rng->state;
    U64x4 sum = s[0] + s[3], shifted = s[1] << 17;
    *words = (sum << 23 | sum >> 41) + s[0];
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = s[3] << 45 | s[3] >> 19;
}

// Two columns as they lie in memory: cut, values, cut, values.
static inline I32x4 pair_of_columns(const LaneColumn *a, const LaneColumn *b) {
    typedef uint64_t Halves __attribute__((vector_size(sizeof(I32x4))));
    uint64_t first, second;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return (I32x4)(Halves){first, second};
}

// A draw in each lane, from the one of `tables` that the lane of `which` names.
static inline I32x4 lane_draw(LaneRng *rng, const LaneTable *tables, I32x4 which) {
    U64x4 words;
    lane_rng_next(rng, &words);
    const LaneColumn *columns[I32_LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < I32_LANES; lane++) {
        const LaneTable *table = &tables[(uint32_t)which[lane]];
        columns[lane] = &table->columns[words[lane] >> table->shift];
    }
    I32x4 low = pair_of_columns(columns[0], columns[1]),
          high = pair_of_columns(columns[2], columns[3]);
    I32x4 cuts = I32X4_PICK(low, high, 0, 2, 4, 6), values = I32X4_PICK(low, high, 1, 3, 5, 7);
    I32x4 first = __builtin_convertvector(words, I32x4) < cuts;
    return i32x4_choose(first, values, values >> LANE_VALUE_BITS) & ((1 << LANE_VALUE_BITS) - 1);
}

// The mask of the lanes whose coins come up heads.
static inline I32x4 toss_coins(Rng *rng) {
    return i32x4_from_bits(rng_next(rng));
}
