#include "games/list.h"
#include "scenario/grid.h"
#include "support/testing.h"

#include <string.h>

typedef struct {
    Arena memory;
    Settings settings;
    Grid grid;
    Faults faults;
} Sweep;

static Sweep sweep_new(void) {
    return (Sweep){.settings = settings_new(find_rule_set("heliograph"))};
}

static bool vary(Sweep *sweep, const char *text) {
    return grid_read(&sweep->memory, &sweep->grid, &sweep->settings, text, NOWHERE, &sweep->faults);
}

static void sweep_free(Sweep *sweep) {
    arena_free(&sweep->memory);
    settings_free(&sweep->settings);
    grid_free(&sweep->grid);
    text_free(&sweep->faults.text);
}

static void assert_points(const Grid *grid, const char *expected) {
    Text found = {0};
    for (size_t point = 0; point < grid_size(grid); point++)
        for (int axis = 0; axis < grid->count; axis++) {
            text_add(&found, axis ? "/" : point ? " " : "");
            text_add_value(&found, grid->axes[axis].slot.param, grid_value(grid, point, axis));
        }
    assert_string_equal(text_string(&found), expected);
    text_free(&found);
}

static void gives(const char *text, const char *values) {
    Sweep sweep = sweep_new();
    require(vary(&sweep, text), "%s is refused: %s", text, sweep.faults.text.bytes);
    assert_points(&sweep.grid, values);
    sweep_free(&sweep);
}

static void is_refused(const char *text, const char *words) {
    Sweep sweep = sweep_new();
    assert_false(vary(&sweep, text));
    const char *said = text_string(&sweep.faults.text);
    require(strstr(said, words), "%s gives: %s", text, said);
    sweep_free(&sweep);
}

TEST(ranges_steps_and_lists_give_their_values) {
    gives("jocks=3..6", "3 4 5 6");
    gives("jocks=5..5", "5");
    gives("jocks=2..9:3", "2 5 8");
    gives("jocks=9, 1..3, 20..40:10, 7", "9 1 2 3 20 30 40 7");
    gives(" Jocks = 3 \xE2\x80\xA6 5", "3 4 5");
    gives("jocks=3...5", "3 4 5");
    gives("hit_rush=4+..6+", "4 5 6");
    gives("chargers=d6,2d6+1", "1d6 2d6+1");
}

TEST(chances_step_by_exact_decimals) {
    gives("shield_chance=0..1", "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1");
    gives("shield_chance=0.1..0.7:0.2", "0.1 0.3 0.5 0.7");
    gives("shield_chance=7%..21%:7%", "0.07 0.14 0.21");
    gives("shield_chance=0.5..0.5", "0.5");
    Sweep sweep = sweep_new();
    assert_true(vary(&sweep, "shield_chance=0..1:0.001,0..1:1/6"));
    assert_int_equal(grid_size(&sweep.grid), 1001 + 7);
    for (size_t i = 0; i <= 1000; i++)
        assert_near(grid_value(&sweep.grid, i, 0).number, (double)i / 1000, 0);
    for (size_t i = 0; i <= 6; i++)
        assert_near(grid_value(&sweep.grid, 1001 + i, 0).number, (double)i / 6, 0);
    sweep_free(&sweep);
}

TEST(a_range_in_fractions_reaches_its_end) {
    for (int parts = 2; parts <= 100; parts++) {
        Sweep sweep = sweep_new();
        assert_true(vary(&sweep, shortf("shield_chance=0..1:1/%d", parts).text));
        require(grid_size(&sweep.grid) == (size_t)parts + 1, "steps of 1/%d give %zu points", parts,
                grid_size(&sweep.grid));
        assert_near(grid_value(&sweep.grid, (size_t)parts, 0).number, 1, 0);
        sweep_free(&sweep);
    }
}

TEST(all_gives_every_choice) {
    gives("return_fire=all", "false true");
    gives("victory=ALL", "any_standing nco_standing");
    is_refused("jocks=all", "suits only a choice");
}

TEST(wrong_ranges_are_refused_by_name) {
    is_refused("jocks", "has no = sign");
    is_refused("jocks=", "the values of jocks are empty");
    is_refused("jocks=3,,4", "jocks is empty");
    is_refused("jocks=6..3", "the range of jocks is empty");
    is_refused("jocks=0..3", "jocks is 0");
    is_refused("jocks=3..", "jocks is empty");
    is_refused("jocks=3-6", "A range has two dots");
    is_refused("jocks=3..6:0", "the step of jocks is 0");
    is_refused("jocks=3..6:0.5", "the step of jocks is 0.5");
    is_refused("joks=3", "Did you mean \"jocks\"?");
}

TEST(a_parameter_is_varied_once) {
    Sweep sweep = sweep_new();
    assert_true(vary(&sweep, "shield_chance=0"));
    assert_false(vary(&sweep, "Shield-chance=1"));
    assert_non_null(strstr(text_string(&sweep.faults.text), "shield_chance is varied twice"));
    sweep_free(&sweep);
}

TEST(the_limit_of_points_is_noticed) {
    is_refused("shield_chance=0..1:0.000001", "too many values");
    is_refused("shield_chance=0..1:1e-300", "too many values");
    Sweep sweep = sweep_new();
    assert_true(vary(&sweep, "shield_chance=0.000001..1:0.000001"));
    assert_int_equal(grid_size(&sweep.grid), MOST_POINTS);
    assert_true(vary(&sweep, "jocks=1,2"));
    assert_true(grid_size(&sweep.grid) > MOST_POINTS);
    sweep_free(&sweep);
}

TEST(the_last_axis_changes_fastest_and_joined_ones_move_together) {
    Sweep sweep = sweep_new();
    assert_int_equal(grid_size(&sweep.grid), 1);
    assert_true(vary(&sweep, "jocks=1,2") && vary(&sweep, "ammo_points=3,4") &&
                vary(&sweep, "hit_rush=5,6"));
    assert_points(&sweep.grid, "1/3/5 1/3/6 1/4/5 1/4/6 2/3/5 2/3/6 2/4/5 2/4/6");
    sweep.grid.joined = 2;
    assert_points(&sweep.grid, "1/3/5 1/3/6 2/4/5 2/4/6");
    grid_apply(&sweep.grid, 2, &sweep.settings);
    assert_near(settings_get(&sweep.settings, &sweep.grid.axes[1].slot).number, 4, 0);
    grid_remove(&sweep.grid, 0);
    assert_points(&sweep.grid, "3/5 3/6 4/5 4/6");
    sweep_free(&sweep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_steps_and_lists_give_their_values),
        cmocka_unit_test(chances_step_by_exact_decimals),
        cmocka_unit_test(a_range_in_fractions_reaches_its_end),
        cmocka_unit_test(all_gives_every_choice),
        cmocka_unit_test(wrong_ranges_are_refused_by_name),
        cmocka_unit_test(a_parameter_is_varied_once),
        cmocka_unit_test(the_limit_of_points_is_noticed),
        cmocka_unit_test(the_last_axis_changes_fastest_and_joined_ones_move_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
