// Units that start under strength, and units that arrive late.
#include "table.h"

static const char field_of_five[] = ".........\n.........\n.........\n.........\n.........";

static UnitRow *set_late(int side, int index, const char *at, int turn, int roll) {
    UnitRow *row = set_unit(side, index, INFANTRY, REGULAR, at);
    row->arrival_turn = turn;
    row->arrival_roll = roll;
    return row;
}

static void arrive_on(int turn, int side) {
    field->turn = turn;
    bring_on_late_units(game, &field->armies[side]);
}

static void require_at(const Unit *unit, int column, int row) {
    require(is_on_table(unit) && unit->square.column == column && unit->square.row == row,
            "it is %s %d,%d, and not at %d,%d", unit->waiting ? "waiting for" : "at",
            unit->square.column, unit->square.row, column, row);
}

static void require_refusal(const char *words) {
    Conflicts conflicts;
    require(!settings_check(&settings, &conflicts), "it was accepted");
    require(strstr(conflicts.items[0].reason, words), "%s", conflicts.items[0].reason);
}

TEST(M42_a_weak_unit_is_shaken_by_its_full_strength) {
    p->forces[0].rows[0].figures_missing = 4;
    begin();
    assert_int_equal(firers(field, a), 4);
    assert_false(is_shaken(a));
    lay_low(a, 0, BIT(0), 0);
    assert_true(is_shaken(a));
}

TEST(M42_missing_figures_are_not_casualties) {
    p->forces[0].rows[0].figures_missing = 7;
    begin();
    int most = 0;
    for (int number = 1; number <= 200; number++)
        most = greatest(most, board_play(&board, number, NULL).metrics[CASUALTIES_A]);
    assert_int_equal(most, 1);
}

TEST(M43_a_unit_arrives_on_its_turn_and_acts_at_once) {
    set_late(0, 1, "9,1", 3, 0);
    p->forces[0].rows[0].firearms = false;
    p->forces[0].tactics.orders = HOLD;
    begin();
    for (field->turn = 1; field->turn <= 3; field->turn++) {
        assert_true(a[1].waiting && m[VOLLEYS] == 0);
        play_side(game, 0);
    }
    require_at(&a[1], 9, 1);
    assert_int_equal(m[VOLLEYS], 1);
}

TEST(M43_a_row_rolls_once_a_turn_from_its_first) {
    set_late(0, 1, "1,1", 2, 5)->count = 2;
    begin();
    assert_chance(arrive_on(1, 0), !a[1].waiting, 0);
    assert_chance(arrive_on(2, 0), !a[1].waiting && !a[2].waiting, 1 / 3.0);
    assert_chance((arrive_on(2, 0), arrive_on(3, 0)), a[2].waiting, 4 / 9.0);
    set_late(0, 1, "1,1", 0, 6);
    begin();
    assert_chance(arrive_on(1, 0), !a[1].waiting, 1 / 6.0);
}

TEST(M44_with_no_square_it_enters_near_the_middle_of_its_edge) {
    set_map(".........\n.........\n~........\n~........\n.........");
    set_late(0, 1, "", 1, 0)->count = 2;
    begin();
    arrive_on(1, 0);
    require_at(&a[1], 1, 2);
    require_at(&a[2], 1, 1);
}

TEST(M44_it_keeps_clear_of_friends_and_a_square_from_enemies) {
    set_map(field_of_five);
    set_unit(0, 0, INFANTRY, REGULAR, "5,1");
    set_unit(1, 0, INFANTRY, REGULAR, "6,2");
    set_late(0, 1, "6,1", 1, 0);
    set_late(0, 2, "6,2", 2, 0);
    begin();
    arrive_on(1, 0);
    require_at(&a[1], 4, 1);
    arrive_on(2, 0);
    require_at(&a[2], 4, 2);
}

TEST(M44_without_room_it_waits_and_does_not_roll_again) {
    p->arrival_spread = 0;
    set_late(0, 1, "5,1", 1, 4);
    begin();
    assert_chance(arrive_on(1, 0), !a[1].waiting, 0);
    assert_chance((arrive_on(1, 0), put_unit(field, a, a->at - 1), arrive_on(2, 0)), a[1].waiting,
                  0.25);
}

TEST(M45_waiting_units_keep_an_army_in_the_field) {
    set_late(0, 1, "1,1", 9, 0);
    begin();
    remove_unit(field, a);
    assert_false(must_stop(field));
    assert_int_equal(test_army(game, 0), FIGHTS_ON);
    assert_int_equal(m[ARMY_TESTS], 0);
    p->forces[0].rows[1].figures_missing = 5;
    begin();
    assert_chance(remove_unit(field, a), test_army(game, 0) == RETREATS, 0.5);
}

TEST(M45_they_hold_nothing_and_the_enemy_makes_for_the_objective) {
    set_map("*...............");
    set_late(0, 0, "1,1", 9, 0);
    begin();
    assert_false(holds_objective(&field->armies[0]));
    for (field->turn = 1; field->turn <= 3; field->turn++)
        play_side(game, 1);
    assert_true(holds_objective(&field->armies[1]));
}

TEST(late_units_count_in_the_gauges_but_not_in_the_deployment) {
    set_map(field_of_five);
    set_unit(0, 0, INFANTRY, REGULAR, "")->count = 2;
    p->forces[0].tactics.deployment = IN_LINE;
    begin();
    int squares[] = {a[0].at, a[1].at};
    set_late(0, 1, "", 15, 0)->type = GUN;
    p->forces[0].rows[1].figures_missing = 1;
    p->forces[0].commanders = 3;
    p->forces[1].rows[0].firearms = false;
    p->forces[1].tactics.orders = HOLD;
    begin();
    assert_true(a[0].at == squares[0] && a[1].at == squares[1] && !a[2].markers[COMMANDER]);
    SCOPED(course_free) Course course = {.gauge_count = MACDUFF_GAUGES};
    settings.rules->play(game, &rng, NULL, &(GameResult){.course = &course});
    assert_int_equal(gauges_after(&course, 1)[STRENGTH_A], 8 + 8 + 3);
    assert_int_equal(gauges_after(&course, 1)[IN_ORDER_A], 3);
}

TEST(contradictions_are_refused) {
    p->forces[0].rows[0].figures_missing = 8;
    require_refusal("figures_missing is 8, but figures.infantry is 8");
    set_late(0, 0, "", 16, 0);
    require_refusal("after nightfall");
    set_late(0, 0, "", 2, 0);
    set_map("~...............");
    require_refusal("a.edge has no ground that it can enter");
    p->forces[0].edge = NO_EDGE;
    require_refusal("a.edge is none");
    set_late(0, 0, "1,1", 2, 0);
    require_refusal("which is water");
}

TEST(a_copy_of_the_lua_that_would_ignore_a_field_is_refused) {
    settings.rules = rules_of_lua("old", "rules { like = 'macduff-junior' }\n"
                                         "function play() return 'draw' end");
    assert_true(settings_check(&settings, &(Conflicts){.count = 0}));
    set_late(0, 0, "", 0, 4);
    require_refusal("old.lua never reads arrival_roll");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(M42_a_weak_unit_is_shaken_by_its_full_strength),
        ON_TABLE(M42_missing_figures_are_not_casualties),
        ON_TABLE(M43_a_unit_arrives_on_its_turn_and_acts_at_once),
        ON_TABLE(M43_a_row_rolls_once_a_turn_from_its_first),
        ON_TABLE(M44_with_no_square_it_enters_near_the_middle_of_its_edge),
        ON_TABLE(M44_it_keeps_clear_of_friends_and_a_square_from_enemies),
        ON_TABLE(M44_without_room_it_waits_and_does_not_roll_again),
        ON_TABLE(M45_waiting_units_keep_an_army_in_the_field),
        ON_TABLE(M45_they_hold_nothing_and_the_enemy_makes_for_the_objective),
        ON_TABLE(late_units_count_in_the_gauges_but_not_in_the_deployment),
        ON_TABLE(contradictions_are_refused),
        ON_TABLE(a_copy_of_the_lua_that_would_ignore_a_field_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
