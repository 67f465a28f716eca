// Each lane of the vector dice against the plain generator and tables, word for word.
#include "dice/lanes.h"
#include "support/testing.h"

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

TEST(each_lane_draws_what_the_plain_table_would) {
    enum { MOST = 15, LARGE = ((1 << LANE_VALUE_BITS) - 1) / MOST, TOP_BIT = 31 };
    Cache cache = {0};
    const Odds trial[] = {{0, CERTAIN / 8}, {1, CERTAIN / 8}, {LARGE, CERTAIN / 4 * 3}};
    Pool pool = pool_of_trials(&cache, trial, COUNT_OF(trial), MOST);
    const LaneTable *tables = lane_tables(&cache, pool.rows, MOST + 1);
    assert_ptr_equal(lane_tables(&cache, pool.rows, MOST + 1), tables);

    LaneRng rng;
    Rng lanes[I32_LANES], chooser = rng_for_game(1, 1);
    lane_rng_seed(&rng, 8);
    seed_lanes(lanes, 8);
    for (int draw = 0; draw < 10000; draw++) {
        I32x4 which = {0};
        for (int lane = 0; lane < I32_LANES; lane++)
            which[lane] = rng_below(&chooser, MOST + 1);
        I32x4 drawn = lane_draw(&rng, tables, which);
        for (int lane = 0; lane < I32_LANES; lane++) {
            // Reading a word's lower half as signed turns its top bit over.
            uint64_t word = rng_next(&lanes[lane]) ^ UINT64_C(1) << TOP_BIT;
            assert_int_equal(drawn[lane], table_look_up(pool.rows[which[lane]], word));
        }
    }
    cache_clear(&cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lane_is_a_plain_generator),
        cmocka_unit_test(each_lane_draws_what_the_plain_table_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
