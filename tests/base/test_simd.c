// Each vector helper against the same sum done lane by lane.
#include "base/simd/i32x4.h"
#include "dice/rng.h"
#include "support/testing.h"

static I32x4 random_vector(Rng *rng) {
    I32x4 vector = {0};
    for (int lane = 0; lane < I32_LANES; lane++)
        vector[lane] = rng_below(rng, 21) - 10;
    return vector;
}

TEST(lanes_are_worked_apart) {
    Rng rng = rng_for_game(1, 1);
    for (int trial = 0; trial < 1000; trial++) {
        I32x4 a = random_vector(&rng), b = random_vector(&rng), stock = a, wanted = b;
        I32x4 taken = i32x4_take(&stock, &wanted);
        for (int lane = 0; lane < I32_LANES; lane++) {
            assert_int_equal(i32x4_least(a, b)[lane], least(a[lane], b[lane]));
            assert_int_equal(i32x4_greatest(a, b)[lane], greatest(a[lane], b[lane]));
            assert_int_equal(i32x4_choose(a > 0, a, b)[lane], a[lane] > 0 ? a[lane] : b[lane]);
            assert_int_equal(i32x4_only(a > 0, b)[lane], a[lane] > 0 ? b[lane] : 0);
            assert_int_equal(i32x4_except(a > 0, b)[lane], a[lane] > 0 ? 0 : b[lane]);
            assert_int_equal(i32x4_put(a > 0, trial)[lane], a[lane] > 0 ? trial : 0);
            assert_int_equal(i32x4_all_if(a[0] > 0)[lane], a[0] > 0 ? -1 : 0);
            assert_int_equal(taken[lane], least(a[lane], b[lane]));
            assert_int_equal(stock[lane], a[lane] - taken[lane]);
            assert_int_equal(wanted[lane], b[lane] - taken[lane]);
        }
    }
}

TEST(lanes_are_combined) {
    Rng rng = rng_for_game(1, 2);
    for (int trial = 0; trial < 1000; trial++) {
        I32x4 vector = random_vector(&rng);
        int sum = 0, highest = vector[0];
        for (int lane = 0; lane < I32_LANES; lane++) {
            assert_int_equal(i32x4_sums_before(vector)[lane], sum);
            sum += vector[lane];
            highest = greatest(highest, vector[lane]);
        }
        assert_int_equal(i32x4_sum(vector), sum);
        assert_false(i32x4_any(i32x4_total(vector) != sum));
        bool tied = i32x4_sum((vector == highest) & 1) > 1;
        for (int lane = 0; lane < I32_LANES; lane++)
            assert_int_equal(i32x4_is_highest(vector)[lane],
                             vector[lane] == highest && !tied ? -1 : 0);
    }
}

TEST(masks_follow_the_lowest_bits) {
    for (unsigned bits = 0; bits < 64; bits++) {
        I32x4 mask = i32x4_from_bits(bits);
        for (int lane = 0; lane < I32_LANES; lane++)
            assert_int_equal(mask[lane], bits >> lane & 1 ? -1 : 0);
        assert_int_equal(i32x4_any(mask), bits % 16 != 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_are_worked_apart),
        cmocka_unit_test(lanes_are_combined),
        cmocka_unit_test(masks_follow_the_lowest_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
