// What a player makes of the ground, and how he matches figures.
#include "table.h"

TEST(the_dash_for_the_objective_allows_for_the_way_round) {
    set_map("*...........\n~~~~~~~~~~.~\n............\n~~~~~~~~~~~~\n............");
    set_unit(0, 0, INFANTRY, REGULAR, "1,3");
    set_unit(1, 0, INFANTRY, NATIVE, "12,5")->firearms = false;
    p->fire.close_hit = p->fire.long_hit = 7;
    p->deck.jokers = 0;
    begin();
    assert_int_equal(board_play(&board, 1, NULL).outcome, WIN_A);
}

// The column where a unit without firearms stands after some turns, with rifles at column 12.
static int ends_at(Arm arm, const char *map, const char *at) {
    set_map(map);
    set_unit(0, 0, arm, NATIVE, at)->firearms = false;
    set_unit(1, 0, INFANTRY, REGULAR, "12,1");
    begin();
    for (int turn = 0; turn < 4; turn++)
        play_side(game, 0);
    return a->square.column;
}

TEST(units_keep_out_of_range_of_an_enemy_whom_they_can_never_charge) {
    assert_int_equal(ends_at(CAVALRY, "...........^", "2,1"), 2);
    assert_int_equal(ends_at(INFANTRY, "..........~.", "2,1"), 2);
    assert_int_equal(ends_at(INFANTRY, "..........~.", "10,1"), 4);
}

TEST(they_go_for_a_farther_enemy_whom_they_can) {
    set_map("^...............");
    set_unit(0, 0, CAVALRY, REGULAR, "3,1")->firearms = false;
    set_unit(1, 0, INFANTRY, REGULAR, "1,1");
    set_unit(1, 1, INFANTRY, REGULAR, "16,1");
    begin();
    play_side(game, 0);
    assert_int_equal(a->square.column, 7);
}

TEST(positions_agree_with_measuring_to_each_unit_in_turn) {
    for (int i = 0; i < LONGEST_SIDE * (LONGEST_SIDE + 1); i++)
        p->map[i] = i % (LONGEST_SIDE + 1) == LONGEST_SIDE ? '\n' : '.';
    begin();
    for (int trial = 0; trial < 2000; trial++) {
        Viewpoint view =
            macduff_viewpoint(&field->map, (Edge)rng_below(&rng, NO_EDGE), rng_below(&rng, 2));
        int across = rng_below(&rng, LONGEST_SIDE), on = rng_below(&rng, LONGEST_SIDE);
        Square square =
            field->map.squares[view.corner + across * view.sideways + on * view.forwards];
        assert_int_equal(place_in_view(&view, square), across * LONGEST_SIDE + on);
        int count = 1 + rng_below(&rng, trial % 3 ? 30 : MOST_UNITS),
            side = trial % 2 ? LONGEST_SIDE : 6;
        Square squares[MOST_UNITS + 1] = {0};
        for (int i = 0; i <= count; i++) {
            squares[i].column = (uint8_t)roll_die(&rng, side);
            squares[i].row = (uint8_t)roll_die(&rng, side);
        }
        Square from = squares[count];
        Positions positions;
        clear_positions(&positions, count);
        for (int i = 0; i < count; i++) {
            note_position(&positions, i, squares[i]);
            note_cavalry(&positions, i, i % 3 == 0);
        }
        Gaps gaps;
        measure_gaps(&gaps, &positions, from);
        Selection measured = measured_within(&positions, &gaps, side / 2);
        Selection near = positions_within(&positions, from, side / 2);
        int nearest = 0, best = INT32_MAX, to_foot = FAR_AWAY;
        for (int i = 0; i < count; i++) {
            int gap = bands_apart(from, squares[i]);
            int aside = least(abs(from.column - squares[i].column), abs(from.row - squares[i].row));
            bool earlier =
                place_in_view(&view, squares[i]) < place_in_view(&view, squares[nearest]);
            if (gap * side + aside < best || (gap * side + aside == best && earlier))
                nearest = i, best = gap * side + aside;
            assert_int_equal(is_within(from, squares[i], side / 2), gap <= side / 2);
            assert_int_equal(gaps.to[i], gap);
            to_foot = i % 3 ? least(to_foot, gap) : to_foot;
            if (gap > side / 2)
                continue;
            assert_true(any_left(&near) && any_left(&measured));
            assert_int_equal(take_next(&measured), i);
            assert_int_equal(take_next(&near), i);
        }
        assert_false(any_left(&near) || any_left(&measured));
        assert_memory_equal(&squares[nearest_position(&positions, from, &view)], &squares[nearest],
                            sizeof(Square));
        assert_int_equal(least_gap(&positions, from), best / side);
        assert_int_equal(gaps.least, best / side);
        assert_int_equal(least_gap_to_foot(&positions, from), to_foot);
    }
}

// Whether the first of side A, who would be its character, is matched with the one pinned enemy.
static bool first_meets_the_pinned(void) {
    lay_low(b, 0, 1, 0);
    int counts[] = {line_up(p, &a, 1, game->fighters[0]), line_up(p, &b, 1, game->fighters[1])};
    match_figures(game, counts);
    return game->fighters[1][0].traits & EXPOSED;
}

TEST(characters_meet_the_pinned_if_bonuses_add_up_or_by_chance) {
    begin();
    assert_false(first_meets_the_pinned());
    p->melee_bonus = STACKING;
    assert_true(first_meets_the_pinned());
    p->forces[0].tactics.pairing = RANDOM_PAIRING;
    assert_chance((void)0, first_meets_the_pinned(), 1.0 / 8);
}

TEST(a_melee_is_fought_as_the_figures_were_matched) {
    p->melee_bonus = STACKING;
    begin();
    lay_low(b, 0, 1, 0);
    charge(game, a, b, b->at - 1);
    fight_melees(game);
    assert_true(game->fighters[1][0].traits & EXPOSED);
}

TEST(carbines_and_rushing_units_pass_over_an_enemy_whom_they_can_never_charge) {
    set_map("^.......................................");
    set_unit(1, 0, INFANTRY, NATIVE, "1,1")->firearms = false;
    set_unit(1, 1, INFANTRY, NATIVE, "40,1")->firearms = false;
    for (int trial = 0; trial < 4; trial++) {
        set_unit(0, 0, CAVALRY, REGULAR, "8,1")->firearms = trial % 2;
        p->forces[0].tactics.orders = trial / 2 ? RUSH : BALANCED;
        begin();
        play_side(game, 0);
        assert_int_equal(a->square.column, 12);
    }
}

TEST(with_no_other_they_shoot_unless_they_are_outranged) {
    p->forces[0].tactics.orders = RUSH;
    assert_int_equal(ends_at(INFANTRY, "..........~.", "2,1"), 2);
    p->fire.close_hit = p->fire.long_hit = 7;
    const struct {
        Arm arm;
        bool against_rifles;
        int column;
    } cases[] = {{INFANTRY, true, 6}, {CAVALRY, true, 2}, {CAVALRY, false, 10}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        set_unit(0, 0, cases[i].arm, REGULAR, "2,1");
        p->forces[1].rows[0].firearms = cases[i].against_rifles;
        begin();
        for (int turn = 0; turn < 4; turn++)
            play_side(game, 0);
        assert_int_equal(a->square.column, cases[i].column);
        assert_int_equal(m[VOLLEYS] > 0, cases[i].column > 2);
    }
}

static Order order_for(const Unit *unit) {
    Plan plan = make_plan(field, unit->side);
    return choose_order(field, &plan, unit);
}

TEST(a_rushing_unit_that_can_only_shoot_gives_up_its_old_goal) {
    p->forces[0].tactics.orders = RUSH;
    set_unit(0, 0, INFANTRY, REGULAR, "1,1")->count = 3;
    begin();
    a->goal = (uint16_t)(b->at + 1);
    obey(game, a, order_for(a));
    assert_int_equal(m[VOLLEYS], 1);
    assert_int_equal(a->goal, b->at);
}

// Whether eight riflemen, or four horsemen without carbines, would join so many against so many.
static bool joins(Arm arm, int friends, int enemies) {
    p->figures[INFANTRY] = 30;
    set_map("................\n................");
    set_unit(0, 0, GUN, REGULAR, "6,1");
    set_unit(0, 1, arm, REGULAR, "5,2")->firearms = arm == INFANTRY;
    begin();
    lay_low(a, 0, 0, ~mask_of_first(friends));
    lay_low(a + 1, 0, 0, ~mask_of_first(8));
    lay_low(b, 0, 0, ~mask_of_first(enemies));
    charge(game, b, a, b->at);
    return order_for(a + 1).verb == CHARGE;
}

TEST(a_unit_joins_a_melee_only_if_that_improves_it) {
    for (Arm arm = INFANTRY; arm <= CAVALRY; arm++) {
        assert_false(joins(arm, 1, 30));
        assert_int_equal(order_for(a + 1).verb, WAIT);
        assert_true(joins(arm, 4, 6));
    }
    assert_true(joins(INFANTRY, 4, 4));
    p->gang_choice = BEFORE_ROLL;
    assert_false(joins(INFANTRY, 4, 4));
}

TEST(horsemen_without_carbines_charge_at_a_loss_only_if_they_are_alone) {
    set_unit(0, 0, CAVALRY, REGULAR, "5,1")->firearms = false;
    begin();
    assert_int_equal(order_for(a).verb, CHARGE);
    set_unit(0, 1, INFANTRY, REGULAR, "1,1");
    begin();
    assert_int_equal(order_for(a + 1).verb, WAIT);
}

TEST(a_unit_that_regroups_does_not_charge) {
    begin();
    lay_low(a, 0x1f, 0, 0);
    lay_low(b, 0, 0x03, 0xfc);
    assert_int_equal(order_for(a).verb, SHOOT);
    p->forces[0].tactics.when_shaken = PRESS_ON;
    assert_int_equal(order_for(a).verb, CHARGE);
}

TEST(a_shaken_unit_counts_both_sides_of_a_melee_before_it_breaks_off) {
    set_map("................\n................");
    set_unit(0, 0, INFANTRY, REGULAR, "6,1");
    set_unit(0, 1, INFANTRY, REGULAR, "6,2");
    begin();
    lay_low(a, 0, 0, 0xfe);
    charge(game, a, b, a->at);
    assert_int_equal(order_for(a).verb, WITHDRAW);
    charge(game, a + 1, b, a[1].at);
    assert_int_equal(order_for(a).verb, WAIT);
}

static Gaps gaps_of(const Unit *unit) {
    Gaps gaps;
    measure_gaps(&gaps, &field->armies[!unit->side].positions, unit->square);
    return gaps;
}

// The two enemies differ only in a way that puts the northern one first in its army.
TEST(ties_between_targets_go_to_the_left_or_the_right) {
    set_map(".....\n.....\n.....");
    set_unit(0, 0, INFANTRY, NATIVE, "1,2");
    set_unit(1, 0, INFANTRY, REGULAR, "3,1");
    set_unit(1, 1, INFANTRY, IRREGULAR, "3,3");
    begin();
    for (int mirroring = 0; mirroring < MIRRORINGS; mirroring++) {
        macduff_reset(game, mirroring);
        const Unit *expected = &b[mirroring % 2];
        Gaps gaps = gaps_of(a);
        assert_ptr_equal(choose_target(field, a, &gaps).target, expected);
        assert_ptr_equal(choose_charge(field, a, &gaps, INT32_MIN, false).target, expected);
        assert_ptr_equal(nearest_enemy(field, a), expected);
        assert_ptr_equal(nearest_such(field, a, LONGEST_SIDE, could_charge), expected);
    }
}

TEST(stragglers_add_nothing_to_the_worth_of_a_volley) {
    begin();
    Gaps gaps = gaps_of(a);
    int worth = choose_target(field, a, &gaps).worth;
    a->away = 0x0f;
    assert_int_equal(2 * choose_target(field, a, &gaps).worth, worth);
}

TEST(an_army_of_spears_keeps_together_unless_it_means_to_stand) {
    set_map(
        "................\n................\n.,..............\n................\n................");
    set_unit(1, 0, INFANTRY, REGULAR, "16,1");
    p->deploy_depth = 1;
    for (int trial = 0; trial < 3; trial++) {
        set_unit(0, 0, INFANTRY, NATIVE, "")->firearms = trial == 1;
        p->forces[0].tactics.orders = trial == 2 ? HOLD : BALANCED;
        begin();
        assert_int_equal(a->square.cover, trial > 0);
    }
}

// Where side A stands: a letter for each unit's arm, and the map elsewhere.
static void assert_formed(const char *map, const char *expected) {
    set_map(map);
    begin();
    for (const Unit *unit = a; unit < a + field->armies[0].count; unit++)
        p->map[(unit->square.row - 1) * (field->map.columns + 1) + unit->square.column - 1] =
            "icmg"[unit->row->type];
    assert_string_equal(p->map, expected);
}

TEST(a_square_shelters_guns_and_horses_and_forms_where_the_gun_can_stand) {
    p->forces[0].tactics.deployment = IN_SQUARE;
    set_unit(0, 0, INFANTRY, REGULAR, "")->count = 4;
    set_unit(0, 1, GUN, REGULAR, "");
    assert_formed("........\n........\n........", ".i......\nigi.....\n.i......");
    set_unit(0, 1, CAVALRY, REGULAR, "");
    assert_formed("........\n........\n........", ".i......\nici.....\n.i......");
    set_unit(0, 0, INFANTRY, REGULAR, "")->count = 3;
    set_unit(0, 1, GUN, REGULAR, "");
    assert_formed("........\n.,......\n........", "i.......\ngi......\ni.......");
    set_unit(0, 2, CAVALRY, REGULAR, "3,3");
    assert_formed("........\n.,......\n........", "i.......\ngi......\ni.c.....");
}

TEST(under_orders_to_support_rifles_join_a_melee_but_start_none) {
    set_unit(0, 0, INFANTRY, REGULAR, "5,1")->bonus = true;
    begin();
    assert_int_equal(order_for(a).verb, CHARGE);
    p->forces[0].tactics.orders = SUPPORT;
    assert_int_equal(order_for(a).verb, SHOOT);
    p->forces[0].rows[0].firearms = false;
    begin();
    assert_int_equal(order_for(a).verb, CHARGE);
    assert_true(joins(INFANTRY, 4, 6));
}

TEST(under_orders_to_support_horsemen_do_not_ride_out) {
    set_unit(0, 0, INFANTRY, REGULAR, "2,1");
    set_unit(0, 1, CAVALRY, REGULAR, "1,1");
    set_unit(1, 0, GUN, REGULAR, "12,1");
    begin();
    assert_int_equal(order_for(a + 1).verb, ADVANCE);
    p->forces[0].tactics.orders = SUPPORT;
    assert_int_equal(order_for(a + 1).verb, WAIT);
}

// The column where rifles end their action, with an enemy at column 7.
static int acts_from(const char *map, const char *at) {
    set_map(map);
    set_unit(0, 0, INFANTRY, NATIVE, at);
    begin();
    obey(game, a, order_for(a));
    return a->square.column;
}

TEST(rifles_in_the_open_may_close_before_firing_on_cover) {
    assert_int_equal(acts_from("......,.", "2,1"), 2);
    p->forces[0].tactics.against_cover = CLOSE_FIRST;
    assert_int_equal(acts_from("......,.", "2,1"), 4);
    assert_int_equal(acts_from("......,.", "4,1"), 4);
    assert_int_equal(m[VOLLEYS], 1);
    assert_int_equal(acts_from("........", "2,1"), 2);
    assert_int_equal(acts_from(".,....,.", "2,1"), 2);
    assert_int_equal(acts_from(".*....,.", "2,1"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(the_dash_for_the_objective_allows_for_the_way_round),
        ON_TABLE(units_keep_out_of_range_of_an_enemy_whom_they_can_never_charge),
        ON_TABLE(they_go_for_a_farther_enemy_whom_they_can),
        ON_TABLE(positions_agree_with_measuring_to_each_unit_in_turn),
        ON_TABLE(characters_meet_the_pinned_if_bonuses_add_up_or_by_chance),
        ON_TABLE(a_melee_is_fought_as_the_figures_were_matched),
        ON_TABLE(carbines_and_rushing_units_pass_over_an_enemy_whom_they_can_never_charge),
        ON_TABLE(with_no_other_they_shoot_unless_they_are_outranged),
        ON_TABLE(a_rushing_unit_that_can_only_shoot_gives_up_its_old_goal),
        ON_TABLE(a_unit_joins_a_melee_only_if_that_improves_it),
        ON_TABLE(horsemen_without_carbines_charge_at_a_loss_only_if_they_are_alone),
        ON_TABLE(a_unit_that_regroups_does_not_charge),
        ON_TABLE(a_shaken_unit_counts_both_sides_of_a_melee_before_it_breaks_off),
        ON_TABLE(ties_between_targets_go_to_the_left_or_the_right),
        ON_TABLE(stragglers_add_nothing_to_the_worth_of_a_volley),
        ON_TABLE(an_army_of_spears_keeps_together_unless_it_means_to_stand),
        ON_TABLE(a_square_shelters_guns_and_horses_and_forms_where_the_gun_can_stand),
        ON_TABLE(under_orders_to_support_rifles_join_a_melee_but_start_none),
        ON_TABLE(under_orders_to_support_horsemen_do_not_ride_out),
        ON_TABLE(rifles_in_the_open_may_close_before_firing_on_cover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
