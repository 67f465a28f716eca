// The vector dice: each lane against the plain generator, and the pools against exact odds.
#include "dice/lanes.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

static void seed_lanes(Rng *lanes, uint64_t seed) {
    for (int i = 0; i < 4; i++)
        for (int lane = 0; lane < I32_LANES; lane++)
            lanes[lane].state[i] = splitmix_next(&seed);
}

TEST(each_lane_is_a_plain_generator) {
    LaneRng rng;
    Rng lanes[I32_LANES];
    lane_rng_seed(&rng, 7);
    seed_lanes(lanes, 7);
    for (int trial = 0; trial < 1000; trial++) {
        U64x4 words;
        lane_rng_next(&rng, &words);
        for (int lane = 0; lane < I32_LANES; lane++)
            assert_int_equal(words[lane], rng_next(&lanes[lane]));
    }
}

// Trials of 0, 1 or BIG, whose sums are far more than the columns of a row.
enum { MOST = 15, BIG = 4096, BITS = 5, COLUMNS = 1 << BITS };

static const Odds trial[] = {{0, CERTAIN / 7}, {1, CERTAIN / 7 * 2}, {BIG, CERTAIN / 7 * 4}};

static double exact_chance(int n, int sum) {
    int ones = sum % BIG, bigs = sum / BIG, noughts = n - ones - bigs;
    if (noughts < 0)
        return 0;
    return tgamma(n + 1) / tgamma(noughts + 1) / tgamma(ones + 1) / tgamma(bigs + 1) *
           pow(2, ones) * pow(4, bigs) / pow(7, n);
}

// Adds up the words that draw each value, in both draws.
static void add_chances(LanePool pool, int n, double *chances) {
    for (uint32_t i = 0; i < COLUMNS; i++) {
        LaneColumn column = pool.columns[(uint32_t)n * COLUMNS + i];
        double first = ldexp((uint32_t)column.cut - (i << (32 - BITS)), -32);
        assert_true(first < 1.0 / COLUMNS);
        chances[column.values & LANE_RARE] += first;
        chances[column.values >> LANE_VALUE_BITS] += 1.0 / COLUMNS - first;
    }
    Table rare = pool.rare[n];
    int size = rare.columns ? 1 << (64 - rare.shift) : 0;
    for (int i = 0; i < size; i++) {
        double first = ldexp(rare.columns[i].cut, -32);
        chances[rare.columns[i].values[0]] += chances[LANE_RARE] * first / size;
        chances[rare.columns[i].values[1]] += chances[LANE_RARE] * (1 - first) / size;
    }
}

TEST(every_sum_has_its_exact_chance) {
    Cache cache = {0};
    const LanePool *pool = lane_pool(&cache, trial, COUNT_OF(trial), MOST, BITS);
    assert_ptr_equal(lane_pool(&cache, trial, COUNT_OF(trial), MOST, BITS), pool);
    assert_non_null(pool->rare[MOST].columns);
    for (int n = 0; n <= MOST; n++) {
        static double chances[LANE_RARE + 1];
        memset(chances, 0, sizeof chances);
        add_chances(*pool, n, chances);
        for (int sum = 0; sum < LANE_RARE; sum++)
            assert_near(chances[sum], exact_chance(n, sum), ldexp(1, -32));
    }
    cache_clear(&cache);
}

TEST(each_lane_draws_from_its_own_pool_and_row) {
    Cache cache = {0};
    LanePool pools[I32_LANES];
    for (int lane = 0; lane < I32_LANES; lane++)
        pools[lane] = *lane_pool(
            &cache,
            (Odds[]){{0, CERTAIN / 2}, {1, CERTAIN / 4}, {100 + (uint64_t)lane, CERTAIN / 4}}, 3,
            MOST, BITS);
    Rng chooser = rng_for_game(1, 1), rng = rng_for_game(1, 2), plain = rng;
    int rare = 0;
    for (int draw = 0; draw < 10000; draw++) {
        I32x4 trials = {0}, words = {0};
        for (int lane = 0; lane < I32_LANES; lane++) {
            trials[lane] = rng_below(&chooser, MOST + 1);
            words[lane] = (int32_t)(uint32_t)rng_next(&chooser);
        }
        I32x4 drawn = lane_settle(&rng, pools, trials, lane_look_up(pools, BITS, trials, words));
        for (int lane = 0; lane < I32_LANES; lane++) {
            int sum = lane_look_up_one(pools[lane], BITS, trials[lane], words[lane]);
            if (sum == LANE_RARE) {
                sum = (int)table_draw(&plain, pools[lane].rare[trials[lane]]);
                rare++;
            }
            assert_int_equal(drawn[lane], sum);
        }
    }
    assert_true(rare > 0);
    cache_clear(&cache);
}

// Rolled apart, the two would differ by 2.2 on average.
TEST(one_more_trial_changes_little_with_the_same_word) {
    enum { DRAWS = 4000, WIDE_BITS = 6 };
    Cache cache = {0};
    LanePool coins =
        *lane_pool(&cache, (Odds[]){{0, CERTAIN / 2}, {1, CERTAIN / 2}}, 2, MOST, WIDE_BITS);
    Rng rng = rng_for_game(1, 1);
    int apart = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        int32_t word = (int32_t)(uint32_t)rng_next(&rng);
        apart += abs(lane_look_up_one(coins, WIDE_BITS, MOST, word) -
                     lane_look_up_one(coins, WIDE_BITS, MOST - 1, word));
    }
    assert_true(apart < DRAWS);
    cache_clear(&cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lane_is_a_plain_generator),
        cmocka_unit_test(every_sum_has_its_exact_chance),
        cmocka_unit_test(each_lane_draws_from_its_own_pool_and_row),
        cmocka_unit_test(one_more_trial_changes_little_with_the_same_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
