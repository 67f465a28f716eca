// Masks of shots and mixed pools, against the odds of the single dice that they stand for.
#include "dice/members.h"
#include "dice/mixed_pool.h"
#include "dice/shots.h"
#include "support/testing.h"

#include <math.h>

enum { ROLLS = 50000 };

static void expect_share(int count, double chance) {
    if (fabs(count - ROLLS * chance) > 4.5 * sqrt(ROLLS * chance * (1 - chance)) + 2 * (chance > 0))
        fail_msg("%d of %d rolls, for a chance of %f", count, ROLLS, chance);
}

TEST(every_bit_of_a_mask_is_counted) {
    for (int bits = 0; bits < MASK_BITS; bits++) {
        assert_int_equal(mask_count(mask_of_first(bits)), bits);
        assert_int_equal(mask_count(~mask_of_first(bits)), MASK_BITS - bits);
    }
}

TEST(the_lowest_members_of_a_mask_are_removed) {
    for (Mask whole = 1; whole < 256; whole++)
        for (int count = 0; count <= 9; count++) {
            Mask mask = whole, expected = whole;
            for (int bit = 0, left = count; bit < 8 && left > 0; bit++) {
                left -= (int)(expected >> bit & 1);
                expected &= ~((Mask)1 << bit);
            }
            assert_int_equal(mask_remove(&mask, count), least(count, mask_count(whole)));
            assert_int_equal(mask, expected);
        }
}

TEST(every_choice_of_members_is_as_likely) {
    Rng rng = rng_for_game(1, 3);
    int seen[32] = {0};
    for (int i = 0; i < ROLLS; i++)
        seen[mask_at_random(&rng, 2, 5)]++;
    for (Mask mask = 0; mask < 32; mask++)
        expect_share(seen[mask], mask_count(mask) == 2 ? 0.1 : 0);
}

TEST(a_pick_says_nothing_of_the_try_that_shares_its_word) {
    DiceStream stream = {4};
    int seen[3][2] = {0};
    for (int i = 0; i < ROLLS; i++) {
        bool happened;
        int picked = stream_pick_and_try(&stream, 3, chance_of(1, 4), &happened);
        seen[picked][happened]++;
    }
    for (int picked = 0; picked < 3; picked++) {
        expect_share(seen[picked][true], 0.25 / 3);
        expect_share(seen[picked][false], 0.75 / 3);
    }
}

// A d6 from each of the first draws of two neighbouring streams.
TEST(the_streams_of_a_key_are_independent) {
    Rng rng = rng_for_game(1, 5);
    int seen[2][2][6][6] = {0};
    for (int i = 0; i < ROLLS; i++) {
        uint64_t key = rng_next(&rng);
        DiceStream one = {word_for(key, 0)}, next = {word_for(key, 1)};
        int dice[2][2];
        for (int draw = 0; draw < 2; draw++) {
            dice[0][draw] = stream_below(&one, 6);
            dice[1][draw] = stream_below(&next, 6);
        }
        for (int a = 0; a < 2; a++)
            for (int b = 0; b < 2; b++)
                seen[a][b][dice[0][a]][dice[1][b]]++;
    }
    for (int i = 0; i < 4 * 36; i++)
        expect_share(seen[i / 72][i / 36 % 2][i / 6 % 6][i % 6], 1.0 / 36);
}

TEST(each_firer_shoots_at_the_same_odds_and_apart) {
    Cache cache = {0};
    DiceStream stream = {0};
    Table table = table_of_shots(&cache, chance_of(1, 2), chance_of(2, 3));
    Mask firing = ~(Mask)0x84;
    int hits[MASK_BITS] = {0}, harms[MASK_BITS] = {0}, with_first[MASK_BITS] = {0};
    for (int i = 0; i < ROLLS; i++) {
        Shots shots = roll_shots(&stream, table, firing);
        assert_int_equal(shots.harms & ~shots.hits, 0);
        for (int bit = 0; bit < MASK_BITS; bit++) {
            hits[bit] += (int)(shots.hits >> bit & 1);
            harms[bit] += (int)(shots.harms >> bit & 1);
            with_first[bit] += (int)(shots.hits >> bit & shots.hits & 1);
        }
    }
    for (int bit = 0; bit < MASK_BITS; bit++) {
        double fires = (double)(firing >> bit & 1);
        expect_share(hits[bit], fires / 2);
        expect_share(harms[bit], fires / 3);
        expect_share(with_first[bit], fires / (bit == 0 ? 2 : 4));
    }
    cache_clear(&cache);
}

static void expect_mixed_pool(const MixedPool *pool, int first, int second) {
    enum { MOST = 64 };
    double chances[MOST] = {1};
    for (int die = 0; die < first + second; die++) {
        double success = die < first ? 1.0 / 2 : 1.0 / 6;
        for (int n = die + 1; n >= 0; n--)
            chances[n] = chances[n] * (1 - success) + (n > 0 ? chances[n - 1] * success : 0);
    }
    DiceStream stream = {word_for(2, first)};
    int counts[MOST] = {0};
    for (int i = 0; i < ROLLS; i++)
        counts[mixed_pool_roll(&stream, pool, first, second, i % 8)]++;
    for (int n = 0; n < MOST; n++)
        expect_share(counts[n], chances[n]);
}

TEST(a_mixed_pool_is_the_sum_of_its_dice) {
    Cache cache = {0};
    const MixedPool *pool = mixed_pool(&cache, chance_of(1, 2), chance_of(1, 6));
    const int sizes[][2] = {{0, 0}, {3, 1}, {0, 15}, {15, 15}, {16, 2}, {1, 40}};
    for (int i = 0; i < COUNT_OF(sizes); i++)
        expect_mixed_pool(pool, sizes[i][0], sizes[i][1]);
    cache_clear(&cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bit_of_a_mask_is_counted),
        cmocka_unit_test(the_lowest_members_of_a_mask_are_removed),
        cmocka_unit_test(every_choice_of_members_is_as_likely),
        cmocka_unit_test(a_pick_says_nothing_of_the_try_that_shares_its_word),
        cmocka_unit_test(the_streams_of_a_key_are_independent),
        cmocka_unit_test(each_firer_shoots_at_the_same_odds_and_apart),
        cmocka_unit_test(a_mixed_pool_is_the_sum_of_its_dice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
