#include "dice/lanes.h"

#include <stdlib.h>

enum { WORD_BITS = 32 };

// How many of all the words draw a value.
typedef struct {
    uint32_t value;
    uint64_t words;
} Share;

// Rounds the running total, so that errors cannot add up. Returns how many values get any words.
static int share_out_words(const Odds *odds, int count, Share *shares) {
    const Chance one_word = CERTAIN >> WORD_BITS;
    Chance total = one_word / 2;
    uint64_t given = 0;
    int length = 0;
    for (int i = 0; i < count; i++) {
        total += odds[i].chance;
        shares[length] = (Share){(uint32_t)odds[i].value, total / one_word - given};
        given += shares[length].words;
        length += shares[length].words > 0;
    }
    return length;
}

static int next_large(const Share *shares, int from, uint64_t full) {
    while (shares[from].words < full)
        from++;
    return from;
}

// Walker's alias method, with the columns in the order of the values that fill them up. Each begins
// with a share too small for a column, or with nothing, and the lowest large share gives the rest.
static void fill_columns(LaneColumn *columns, int bits, const Share *shares, int count) {
    const uint64_t full = UINT64_C(1) << (WORD_BITS - bits);
    int size = 1 << bits, blanks = size - count, small = 0, large = next_large(shares, 0, full);
    Share giver = shares[large];
    for (int i = 0; i < size; i++) {
        while (small < count && shares[small].words >= full)
            small++;
        Share first = {0};
        if (giver.words < full) {
            first = giver;
            large = next_large(shares, large + 1, full);
            giver = shares[large];
        } else if (small < count && (small < large || blanks == 0)) {
            first = shares[small++];
        } else {
            blanks--;
        }
        giver.words -= full - first.words;
        columns[i] = (LaneColumn){(int32_t)(uint32_t)((uint64_t)i * full + first.words),
                                  first.value | giver.value << LANE_VALUE_BITS};
    }
}

// A chance below which lie enough of the odds to leave fewer than `room`.
static Chance bound_of_rare(const Odds *odds, int count, int room) {
    Chance bound = CERTAIN >> 24;
    for (;; bound += bound / 2) {
        int common = 0;
        for (int i = 0; i < count; i++)
            common += odds[i].chance >= bound;
        if (common < room)
            return bound;
    }
}

// The odds of the rare values, given that one of them is drawn. Together they have `total`.
static Table build_rare(Arena *memory, Odds *rare, int count, Chance total) {
    for (int i = 0; i < count; i++)
        rare[i].chance = (Chance)((Uint128)rare[i].chance * CERTAIN / total);
    return table_build(memory, rare, count);
}

// Returns the table of the rare values, if there are any.
static Table build_row(Arena *memory, LaneColumn *columns, int bits, const Odds *odds, int count) {
    Chance bound = count > 1 << bits ? bound_of_rare(odds, count, 1 << bits) : 0, rest = 0;
    SCOPED(free_pointer) Odds *common = allocate((size_t)count + 1, sizeof *common);
    SCOPED(free_pointer) Odds *rare = allocate((size_t)count, sizeof *rare);
    int common_count = 0, rare_count = 0;
    for (int i = 0; i < count; i++) {
        if (odds[i].chance >= bound) {
            common[common_count++] = odds[i];
        } else {
            rare[rare_count++] = odds[i];
            rest += odds[i].chance;
        }
    }
    common[common_count++] = (Odds){LANE_RARE, rest};
    SCOPED(free_pointer) Share *shares = allocate((size_t)common_count, sizeof *shares);
    fill_columns(columns, bits, shares, share_out_words(common, common_count, shares));
    return rest > 0 ? build_rare(memory, rare, rare_count, rest) : (Table){0};
}

static LanePool build_pool(Arena *memory, const Odds *trial, int count, int most, int bits) {
    LaneColumn *columns = arena_allocate(memory, (size_t)(most + 1) << bits, sizeof *columns);
    Table *rare = arena_allocate(memory, (size_t)most + 1, sizeof *rare);
    Odds *sums = duplicate(&(Odds){0, CERTAIN}, sizeof *sums);
    int sum_count = 1;
    rare[0] = build_row(memory, columns, bits, sums, sum_count);
    for (int n = 1; n <= most; n++) {
        Odds *merged = allocate((size_t)sum_count * (size_t)count, sizeof *merged);
        sum_count = pool_add_trial(sums, sum_count, trial, count, merged);
        free(sums);
        sums = merged;
        rare[n] = build_row(memory, &columns[n << bits], bits, sums, sum_count);
    }
    free(sums);
    return (LanePool){columns, rare};
}

const LanePool *lane_pool(Cache *cache, const Odds *trial, int count, int most, int bits) {
    Odds key[1 + MOST_TRIAL_VALUES] = {{(uint64_t)most, (Chance)bits}};
    memcpy(key + 1, trial, (size_t)count * sizeof *trial);
    const void **place = cache_entry(cache, "lane pool", key, (size_t)(1 + count) * sizeof *key);
    if (!*place) {
        LanePool *pool = arena_allocate(&cache->memory, 1, sizeof *pool);
        *pool = build_pool(&cache->memory, trial, count, most, bits);
        *place = pool;
    }
    return *place;
}
