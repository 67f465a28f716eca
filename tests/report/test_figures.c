#include "report/text/figures.h"
#include "support/testing.h"

#include <stdlib.h>

static Estimate rate(uint64_t successes, uint64_t trials) {
    return wilson(successes, trials, normal_critical(0.95));
}

static void digits_follow_the_interval(void **state) {
    (void)state;
    assert_string_equal(rate_text(rate(84, 100)).text, "84%");
    assert_string_equal(rate_text(rate(83961, 100000)).text, "84.0%");
    assert_string_equal(rate_interval_text(rate(83961, 100000)).text, "83.7% to 84.2%");
    assert_string_equal(rate_text(rate(8396123, 10000000)).text, "83.96%");
    assert_string_equal(mean_text((Estimate){679.16, 675.5, 682.8}).text, "679");
    assert_string_equal(mean_text((Estimate){9, 9, 9}).text, "9");
}

static void a_rare_thing_is_never_rounded_away(void **state) {
    (void)state;
    assert_string_equal(rate_text(rate(1, 100000)).text, "0.001%");
    assert_string_equal(rate_interval_text(rate(1, 100000)).text, "0.0001% to 0.006%");
    assert_string_equal(rate_text(rate(249, 250)).text, "99.6%");
    assert_string_equal(share_text(1, 1000).text, "<1%");
    assert_string_equal(share_text(999, 1000).text, ">99%");
}

static void never_and_always_are_bounds_that_hold(void **state) {
    (void)state;
    assert_string_equal(rate_text(rate(0, 100)).text, "<4%");
    assert_string_equal(rate_text(rate(0, 20)).text, "<17%"); // 16.1%
    assert_string_equal(rate_text(rate(100000, 100000)).text, ">99.996%");
}

static void a_difference_has_its_sign_unless_it_is_nothing(void **state) {
    (void)state;
    Estimate difference = {0.0123, -0.0001, 0.0201};
    assert_string_equal(difference_text(difference, 100).text, "+1");
    assert_string_equal(difference_interval_text(difference, 100).text, "0 to +2");
}

TEST(figures_side_by_side_are_rounded_alike) {
    SideBySide pair =
        side_by_side(rate(4578, 5000), rate(4192, 5000), (Estimate){-0.0772, -0.085, -0.069}, true);
    assert_string_equal(pair.first.text, "91.6%");
    assert_string_equal(pair.second.text, "83.8%");
    assert_string_equal(pair.difference.text, "-7.8");
    assert_string_equal(pair.size.text, "7.8");
    assert_string_equal(pair.size_interval.text, "6.9 to 8.5");
}

TEST(the_difference_shown_is_that_of_the_figures_shown) {
    for (uint64_t first = 1; first < 3000; first += 37) {
        for (uint64_t second = first; second < 3000; second += 1 + (second - first) * 2) {
            Estimate gain = newcombe((Pairs){first, second - first, 0, 3000 - second}, 1.96);
            for (int rates = 0; rates < 2; rates++) {
                SideBySide pair = side_by_side(rate(first, 3000), rate(second, 3000), gain, rates);
                double shown = strtod(pair.difference.text, NULL);
                assert_near(strtod(pair.second.text, NULL) - strtod(pair.first.text, NULL), shown,
                            1e-9);
                assert_true(shown > 0 || gain.low <= 0);
            }
        }
    }
}

TEST(a_mean_without_an_interval_keeps_its_fraction) {
    assert_string_equal(mean_text((Estimate){0.03, NAN, NAN}).text, "0.03");
    assert_string_equal(mean_text((Estimate){15.98, NAN, NAN}).text, "15.98");
    assert_string_equal(mean_text((Estimate){16, NAN, NAN}).text, "16");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_follow_the_interval),
        cmocka_unit_test(a_rare_thing_is_never_rounded_away),
        cmocka_unit_test(never_and_always_are_bounds_that_hold),
        cmocka_unit_test(a_difference_has_its_sign_unless_it_is_nothing),
        cmocka_unit_test(figures_side_by_side_are_rounded_alike),
        cmocka_unit_test(the_difference_shown_is_that_of_the_figures_shown),
        cmocka_unit_test(a_mean_without_an_interval_keeps_its_fraction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
