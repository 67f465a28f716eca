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

// Random bits for one draw in each lane. A step of the generators gives two of these.
typedef I32x4 LaneWords;

// A column of an alias table, packed so that one load fetches it.
typedef struct {
    int32_t cut;     // a word below this draws the first value, and any other the second
    uint32_t values; // the first in the lower half
} LaneColumn;

enum { LANE_VALUE_BITS = 16, LANE_RARE = (1 << LANE_VALUE_BITS) - 1 };

// Sums of like trials. The row for each number of trials is an alias table of 2^bits columns, so
// that a column is found by arithmetic alone. If a row has more sums than columns, the rarest are
// drawn as one, LANE_RARE, and a second draw settles which it is.
//
// The chance of each sum holds to 2^-32. A higher word nearly always draws a sum at least as high,
// so that variants of a game have like luck even where they draw from different rows.
typedef struct {
    const LaneColumn *columns;
    const Table *rare; // for each row
} LanePool;

// For each n from 0 to `most`, the sum of n trials, which must be below LANE_RARE.
const LanePool *lane_pool(Cache *cache, const Odds *trial, int count, int most, int bits);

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

// Starts a new generator. However much is then drawn from it, the parent's next child is the same.
static inline void lane_rng_split(LaneRng *parent, LaneRng *child) {
    for (int i = 0; i < 4; i++)
        lane_rng_next(parent, &child->state[i]);
}

// Halves of the generators' words, which are the same on a machine of either byte order.
static inline void lane_rng_fill(LaneRng *rng, LaneWords pair[2]) {
    U64x4 words;
    lane_rng_next(rng, &words);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    words = words << 32 | words >> 32;
#endif
    memcpy(pair, &words, sizeof words);
}

// The sum of `trials` that the word draws, or LANE_RARE.
static inline int lane_look_up_one(LanePool pool, int bits, int trials, int32_t word) {
    const LaneColumn *column =
        &pool.columns[(uint32_t)trials << bits | (uint32_t)word >> (32 - bits)];
    return (uint16_t)(column->values >> (word >= column->cut) * LANE_VALUE_BITS);
}

// Two columns as they lie in memory: cut, values, cut, values.
static inline I32x4 pair_of_columns(const LaneColumn *a, const LaneColumn *b) {
    typedef uint64_t Halves __attribute__((vector_size(sizeof(I32x4))));
    uint64_t first, second;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return (I32x4)(Halves){first, second};
}

// lane_look_up_one() in each lane, from that lane's pool.
static inline I32x4 lane_look_up(const LanePool pools[I32_LANES], int bits, I32x4 trials,
                                 LaneWords words) {
    typedef uint32_t U32x4 __attribute__((vector_size(sizeof(I32x4))));
    U32x4 places = (U32x4)trials << bits | (U32x4)words >> (32 - bits);
    const LaneColumn *columns[I32_LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < I32_LANES; lane++)
        columns[lane] = &pools[lane].columns[places[lane]];
    I32x4 low = pair_of_columns(columns[0], columns[1]),
          high = pair_of_columns(columns[2], columns[3]);
    I32x4 cuts = I32X4_PICK(low, high, 0, 2, 4, 6), values = I32X4_PICK(low, high, 1, 3, 5, 7);
    return i32x4_choose(words < cuts, values, values >> LANE_VALUE_BITS) &
           ((1 << LANE_VALUE_BITS) - 1);
}

// The same, with one pool for every lane.
static inline I32x4 lane_look_up_alike(LanePool pool, int bits, I32x4 trials, LaneWords words) {
    return lane_look_up((LanePool[]){pool, pool, pool, pool}, bits, trials, words);
}

// Draws the sum in each lane that has LANE_RARE.
static inline I32x4 lane_settle(Rng *rng, const LanePool pools[I32_LANES], I32x4 trials,
                                I32x4 drawn) {
    int32_t sums[I32_LANES], counts[I32_LANES];
    memcpy(sums, &drawn, sizeof sums);
    memcpy(counts, &trials, sizeof counts);
#pragma GCC unroll 1
    for (int lane = 0; lane < I32_LANES; lane++)
        if (sums[lane] == LANE_RARE)
            sums[lane] = (int32_t)table_draw(rng, pools[lane].rare[counts[lane]]);
    memcpy(&drawn, sums, sizeof sums);
    return drawn;
}

// A number from 0 to n - 1. Each is as likely as the next to within 2^-32.
static inline int word_below(int32_t word, int n) {
    return (int)((uint64_t)(uint32_t)word * (uint32_t)n >> 32);
}
