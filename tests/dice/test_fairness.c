// Every way to roll, against probabilities worked out here in floating point: exactly where the
// dice come from a table, and by counting draws.
#include "dice/pool.h"
#include "support/surprise.h"
#include "support/testing.h"

enum { VALUES = MOST_DICE * MOST_SIDES + 1, DRAWS = 100000 };

#define TABLE_STEP 0x1p-32

typedef struct {
    double of[VALUES];
} Law;

static const Dice handfuls[] = {{0, 6, 3, ""},
                                {1, 1, 0, ""},
                                {1, 2, 0, ""},
                                {1, 3, 0, ""},
                                {1, 6, 0, ""},
                                {2, 6, 0, ""},
                                {3, 6, -4, ""},
                                {1, 10, 0, ""},
                                {1, 20, 2, ""},
                                {1, 100, 0, ""},
                                {MOST_DICE, MOST_SIDES, 0, ""}};

static Cache cache;

static double real(Chance chance) {
    return (double)chance / (double)CERTAIN;
}

static Law law_of_sum(const Odds *trial, int count, int trials) {
    Law law = {{1}};
    for (int n = 0; n < trials; n++) {
        Law next = {{0}};
        for (int i = 0; i < count; i++)
            for (uint64_t sum = 0; sum + trial[i].value < VALUES; sum++)
                next.of[sum + trial[i].value] += law.of[sum] * real(trial[i].chance);
        law = next;
    }
    return law;
}

// Of the total less the lowest total.
static Law law_of_dice(Dice dice) {
    Odds faces[MOST_SIDES];
    for (int i = 0; i < dice.sides; i++)
        faces[i] = (Odds){(uint64_t)i, CERTAIN / (uint64_t)dice.sides};
    return law_of_sum(faces, dice.sides, dice.count);
}

static Law binomial(Chance success, int trials) {
    return law_of_sum((Odds[]){{0, CERTAIN - success}, {1, success}}, 2, trials);
}

static void assert_table_holds(Table table, const Law *law) {
    Law held = {{0}};
    int columns = 1 << (64 - table.shift);
    for (int i = 0; i < columns; i++) {
        const TableColumn *column = &table.columns[i];
        require(column->values[0] < VALUES && column->values[1] < VALUES,
                "stray value in column %d", i);
        held.of[column->values[0]] += column->cut * TABLE_STEP / columns;
        held.of[column->values[1]] += (1 - column->cut * TABLE_STEP) / columns;
    }
    for (int value = 0; value < VALUES; value++)
        assert_near(held.of[value], law->of[value], law->of[value] > 0 ? TABLE_STEP : 0);
}

// `draw` is an expression that may use `rng`.
#define assert_draws_follow(law, draw)                                                             \
    do {                                                                                           \
        int counts[VALUES] = {0};                                                                  \
        Rng rng = rng_for_game(1, __LINE__);                                                       \
        for (int made = 0; made < DRAWS; made++) {                                                 \
            int value = (int)(draw);                                                               \
            require(value >= 0 && value < VALUES, "drew %d", value);                               \
            counts[value]++;                                                                       \
        }                                                                                          \
        assert_true(surprise_of_counts(counts, (law).of, VALUES) < TOO_SURPRISING);                \
    } while (0)

TEST(dice_rolled_one_by_one_are_fair) {
    for (int i = 0; i < COUNT_OF(handfuls); i++) {
        Law law = law_of_dice(handfuls[i]);
        assert_draws_follow(law, roll(&rng, handfuls[i]) - dice_lowest(handfuls[i]));
    }
}

TEST(tables_of_dice_are_fair) {
    for (int i = 0; i < COUNT_OF(handfuls); i++) {
        Law law = law_of_dice(handfuls[i]);
        Table table = table_of_dice(&cache, handfuls[i]);
        assert_table_holds(table, &law);
        assert_draws_follow(law, table_draw(&rng, table));
    }
    cache_clear(&cache);
}

TEST(chances_to_reach_a_score_are_exact) {
    const int ways[] = {36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0};
    for (int score = 0; score < COUNT_OF(ways); score++) {
        assert_near(real(chance_to_reach(TWO_D6, score)), ways[score] / 36.0, 1e-15);
        assert_int_equal(chance_to_reach((Dice){2, 6, -3, ""}, score - 3),
                         chance_to_reach(TWO_D6, score));
    }
    assert_int_equal(chance_to_reach(TWO_D6, 2), CERTAIN);
    assert_int_equal(chance_to_reach(TWO_D6, 13), 0);
}

TEST(chances_happen_as_often_as_they_should) {
    const Chance chances[] = {0, CERTAIN, chance_of(1, 36), chance_from_real(0.75),
                              chance_of_both(chance_of(1, 2), chance_of(2, 3))};
    const double expected[] = {0, 1, 1.0 / 36, 0.75, 1.0 / 3};
    for (int i = 0; i < COUNT_OF(chances); i++) {
        assert_near(real(chances[i]), expected[i], 1e-15);
        Law law = {{1 - expected[i], expected[i]}};
        assert_draws_follow(law, happens(&rng, chances[i]));
    }
}

TEST(any_table_is_fair_and_never_gives_an_impossible_value) {
    enum { LONGEST = 70 };
    Rng weigher = rng_for_game(2, 0);
    for (int count = 1; count <= LONGEST; count++) {
        uint64_t weights[LONGEST], total = 0;
        for (int i = 0; i < count; i++) {
            weights[i] = i % 3 == 1 ? 0 : UINT64_C(1) << rng_below(&weigher, 20);
            total += weights[i];
        }
        Odds odds[LONGEST];
        for (int i = 0; i < count; i++)
            odds[i] = (Odds){(uint64_t)i * 3 + 5, chance_of(weights[i], total)};
        Law law = law_of_sum(odds, count, 1);
        Table table = table_build(&cache.memory, odds, count);
        assert_table_holds(table, &law);
        assert_draws_follow(law, table_draw(&rng, table));
    }
    cache_clear(&cache);
}

TEST(every_row_of_a_pool_is_binomial) {
    const Chance chances[] = {0, chance_of(1, 1000), chance_of(1, 6), chance_of(35, 36), CERTAIN};
    for (int i = 0; i < COUNT_OF(chances); i++) {
        Pool pool = pool_of_chance(&cache, chances[i], LONGEST_POOL);
        assert_int_equal(pool.most, LONGEST_POOL);
        for (int n = 0; n <= pool.most; n++) {
            Law law = binomial(chances[i], n);
            assert_table_holds(pool.rows[n], &law);
        }
    }
    cache_clear(&cache);
}

TEST(a_pool_rolls_more_dice_than_it_has_rows) {
    Pool pool = pool_of_chance(&cache, chance_of(1, 3), 8);
    const int sizes[] = {0, 1, 7, 8, 9, 16, 17, 100};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Law law = binomial(chance_of(1, 3), sizes[i]);
        assert_draws_follow(law, pool_roll(&rng, pool, sizes[i]));
    }
    cache_clear(&cache);
}

TEST(a_pool_sums_counts_packed_side_by_side) {
    const Odds fight[] = {{1 << 4, chance_of(1, 2)},
                          {0, chance_of(1, 12)},
                          {1, chance_of(1, 4)},
                          {1 << 4 | 1, chance_of(1, 6)}};
    Pool pool = pool_of_trials(&cache, fight, COUNT_OF(fight), 15);
    for (int n = 0; n <= pool.most; n++) {
        Law law = law_of_sum(fight, COUNT_OF(fight), n);
        assert_table_holds(pool.rows[n], &law);
        assert_draws_follow(law, pool_draw(&rng, pool, n));
    }
    cache_clear(&cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dice_rolled_one_by_one_are_fair),
        cmocka_unit_test(tables_of_dice_are_fair),
        cmocka_unit_test(chances_to_reach_a_score_are_exact),
        cmocka_unit_test(chances_happen_as_often_as_they_should),
        cmocka_unit_test(any_table_is_fair_and_never_gives_an_impossible_value),
        cmocka_unit_test(every_row_of_a_pool_is_binomial),
        cmocka_unit_test(a_pool_rolls_more_dice_than_it_has_rows),
        cmocka_unit_test(a_pool_sums_counts_packed_side_by_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
