// The statistical tests must be able to fail.
#include "dice/dice.h"
#include "support/surprise.h"
#include "support/testing.h"

enum { SIZE = 20000 };

static double surprise_between_dice(Dice a, Dice b) {
    static int32_t first[SIZE], second[SIZE];
    Rng rng = rng_for_game(1, 1);
    for (int i = 0; i < SIZE; i++) {
        first[i] = roll(&rng, a);
        second[i] = roll(&rng, b);
    }
    return surprise_between(first, second, SIZE);
}

TEST(samples_are_told_apart_by_mean_or_by_shape) {
    assert_true(surprise_between_dice(TWO_D6, TWO_D6) < TOO_SURPRISING);
    assert_true(surprise_between_dice((Dice){1, 100, 0, ""}, (Dice){1, 100, 2, ""}) >
                TOO_SURPRISING);
    assert_true(surprise_between_dice(TWO_D6, (Dice){1, 11, 1, ""}) > TOO_SURPRISING);
    assert_true(surprise_between_dice((Dice){0, 6, 1, ""}, (Dice){0, 6, 2, ""}) > TOO_SURPRISING);
}

TEST(a_loaded_coin_or_an_impossible_value_is_caught) {
    const double coin[] = {0.5, 0.5, 0};
    assert_true(surprise_of_counts((int[]){50100, 49900, 0}, coin, 3) < TOO_SURPRISING);
    assert_true(surprise_of_counts((int[]){51500, 48500, 0}, coin, 3) > TOO_SURPRISING);
    assert_true(surprise_of_counts((int[]){50000, 50000, 1}, coin, 3) > TOO_SURPRISING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_are_told_apart_by_mean_or_by_shape),
        cmocka_unit_test(a_loaded_coin_or_an_impossible_value_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
