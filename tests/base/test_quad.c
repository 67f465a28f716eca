// Each vector helper against the same sum done lane by lane.
#include "base/quad.h"
#include "dice/rng.h"
#include "support/testing.h"

static Quad random_quad(Rng *rng) {
    Quad quad = {0};
    for (int lane = 0; lane < LANES; lane++)
        quad[lane] = rng_below(rng, 21) - 10;
    return quad;
}

TEST(lanes_are_worked_apart) {
    Rng rng = rng_for_game(1, 1);
    for (int trial = 0; trial < 1000; trial++) {
        Quad a = random_quad(&rng), b = random_quad(&rng), stock = a, wanted = b;
        Quad taken = quad_take(&stock, &wanted);
        for (int lane = 0; lane < LANES; lane++) {
            assert_int_equal(quad_least(a, b)[lane], least(a[lane], b[lane]));
            assert_int_equal(quad_greatest(a, b)[lane], greatest(a[lane], b[lane]));
            assert_int_equal(quad_choose(a > 0, a, b)[lane], a[lane] > 0 ? a[lane] : b[lane]);
            assert_int_equal(taken[lane], least(a[lane], b[lane]));
            assert_int_equal(stock[lane], a[lane] - taken[lane]);
            assert_int_equal(wanted[lane], b[lane] - taken[lane]);
        }
    }
}

TEST(lanes_are_combined) {
    Rng rng = rng_for_game(1, 2);
    for (int trial = 0; trial < 1000; trial++) {
        Quad quad = random_quad(&rng);
        int sum = 0, highest = quad[0];
        for (int lane = 0; lane < LANES; lane++) {
            assert_int_equal(quad_sums_before(quad)[lane], sum);
            sum += quad[lane];
            highest = greatest(highest, quad[lane]);
        }
        assert_int_equal(quad_sum(quad), sum);
        assert_false(quad_any(quad_total(quad) != sum));
        bool tied = quad_sum((quad == highest) & 1) > 1;
        for (int lane = 0; lane < LANES; lane++)
            assert_int_equal(quad_is_highest(quad)[lane], quad[lane] == highest && !tied ? -1 : 0);
    }
}

TEST(masks_follow_the_lowest_bits) {
    for (unsigned bits = 0; bits < 64; bits++) {
        Quad mask = quad_from_bits(bits);
        for (int lane = 0; lane < LANES; lane++)
            assert_int_equal(mask[lane], bits >> lane & 1 ? -1 : 0);
        assert_int_equal(quad_any(mask), bits % 16 != 0);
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
