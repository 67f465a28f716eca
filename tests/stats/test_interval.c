// The known answers are SciPy 1.10's: binomtest's Wilson interval, and norm.isf and t.isf.
// Newcombe's intervals were worked from its Wilson limits by his formula, and not taken from a
// published table.
#include "dice/rng.h"
#include "stats/interval.h"
#include "support/testing.h"

#define Z_95 1.959963984540054

TEST(wilson_matches_known_answers) {
    const struct {
        uint64_t successes, trials;
        double low, high;
    } cases[] = {
        {0, 100, 0.0, 0.03699349820698568},
        {1, 100, 0.05 / 100, 0.054486196178705315},
        {81, 263, 0.2552885198782742, 0.36620957698280004},
        {15, 148, 0.06238639953073629, 0.16048724172330803},
        {0, 20, 0.0, 0.16112515805281935},
        {1, 29, 0.05 / 29, 0.17175521879320282},
        {100, 100, 0.9630065017930143, 1.0},
        {500000, 1000000, 0.4990200198900048, 0.5009799801099952},
        {0, 1000000000, 0.0, 3.841458805937319e-09},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Estimate rate = wilson(cases[i].successes, cases[i].trials, Z_95);
        assert_near(rate.value, (double)cases[i].successes / (double)cases[i].trials, 0);
        assert_near(rate.low, cases[i].low, 1e-12 * cases[i].low);
        assert_near(rate.high, cases[i].high, cases[i].high == 1 ? 0 : 1e-12 * cases[i].high);
    }
}

TEST(newcombe_matches_known_answers) {
    const struct {
        Pairs pairs;
        Estimate difference;
    } cases[] = {
        {{36, 12, 2, 0}, {0.2, 0.0569295840032388, 0.3404276029749408}},
        {{20, 12, 2, 16}, {0.2, 0.05615642484174829, 0.32920699540014053}},
        {{1, 1, 7, 12}, {-0.2857142857142857, -0.506920226686141, -0.025559124164859837}},
        {{54, 0, 0, 0}, {0.0, -0.06641358809089648, 0.06641358809089648}},
        {{400000, 60000, 50000, 490000}, {0.01, 0.009350235279416792, 0.0106497408219463}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Estimate difference = newcombe(cases[i].pairs, Z_95);
        assert_near(difference.value, cases[i].difference.value, 1e-15);
        assert_near(difference.low, cases[i].difference.low, 1e-12);
        assert_near(difference.high, cases[i].difference.high, 1e-12);
    }
}

// The chances are in thousandths: the second's rate, and the shares that the first gains and loses.
static bool holds_known_difference(Rng *rng, const int chances[3], int paired, int trials) {
    Pairs pairs = {0};
    uint64_t successes = 0;
    for (int trial = 0; trial < trials; trial++) {
        bool second = rng_below(rng, 1000) < chances[0];
        bool differs = rng_below(rng, 1000) < chances[1 + second];
        successes += second;
        if (trial < paired)
            ++*(second    ? differs ? &pairs.second_only : &pairs.both
                : differs ? &pairs.first_only
                          : &pairs.neither);
    }
    double truth = ((1000 - chances[0]) * chances[1] - chances[0] * chances[2]) / 1e6;
    Estimate found = difference_from_known(pairs, successes, (uint64_t)trials, Z_95);
    return found.low <= truth && truth <= found.high;
}

TEST(a_difference_from_a_known_rate_is_covered) {
    static const int cases[][3] = {{500, 500, 500}, {500, 20, 0},  {800, 300, 100}, {20, 100, 900},
                                   {999, 500, 10},  {1000, 0, 30}, {300, 900, 50}};
    Rng rng = rng_for_game(1, 1);
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        int held = 0;
        for (int run = 0; run < 1000; run++)
            held += holds_known_difference(&rng, cases[i / 2], 200, i % 2 ? 200 : 1000);
        require(held >= 930, "case %d: %d of 1000", i, held);
    }
}

TEST(the_normal_critical_matches_known_answers) {
    const struct {
        double confidence, reach;
    } cases[] = {
        {0.5, 0.6744897501960817},  {0.8, 1.2815515655446004},      {0.95, 1.959963984540054},
        {0.99, 2.5758293035489004}, {0.999999, 4.8916384756929325},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_near(normal_critical(cases[i].confidence), cases[i].reach, 1e-13);
}

TEST(students_reach_matches_known_answers) {
    const struct {
        double confidence;
        uint64_t freedom;
        double reach;
    } cases[] = {
        {0.95, 1, 12.7062047},    {0.95, 2, 4.30265273},       {0.95, 9, 2.26215716},
        {0.99, 30, 2.74999565},   {0.95, 199, 1.97195654},     {0.95, 200, 1.97189622},
        {0.999, 200, 3.33983541}, {0.95, 1000000, 1.95996636},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_near(student_critical(cases[i].confidence, cases[i].freedom), cases[i].reach, 1e-6);
    assert_true(isnan(student_critical(0.95, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wilson_matches_known_answers),
        cmocka_unit_test(newcombe_matches_known_answers),
        cmocka_unit_test(a_difference_from_a_known_rate_is_covered),
        cmocka_unit_test(the_normal_critical_matches_known_answers),
        cmocka_unit_test(students_reach_matches_known_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
