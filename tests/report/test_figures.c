#include "report/text/figures.h"
#include "support/testing.h"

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
    assert_string_equal(rate_interval_text(rate(1, 100000)).text, "0.0002% to 0.006%");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_follow_the_interval),
        cmocka_unit_test(a_rare_thing_is_never_rounded_away),
        cmocka_unit_test(never_and_always_are_bounds_that_hold),
        cmocka_unit_test(a_difference_has_its_sign_unless_it_is_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
