// The deck, the units, and their ways over the ground.
#include "table.h"

TEST(M1_M2_the_deck_gives_the_initiative_and_counts_the_turns) {
    begin();
    assert_chance((void)0, draw_initiative(game), 0.5);
    again();
    for (int turn = 0; turn < 52; turn++)
        draw_initiative(game);
    assert_true(m[INITIATIVE_A] == 26 && m[INITIATIVE_B] == 26 && m[JOKERS] <= 2);
    draw_initiative(game);
    assert_int_equal(game->deck.red + game->deck.black, 51);
    p->fire.close_hit = 7;
    p->forces[0].tactics.orders = p->forces[1].tactics.orders = HOLD;
    GameResult result = board_play(&board, 1, NULL);
    assert_true(result.outcome == DRAW && result.metrics[TURNS] == 15);
}

TEST(M2_red_lets_side_a_act_first) {
    p->fire.close_hit = p->effect.dead_on = p->effect.wounded_on = 1;
    p->deck.black = p->deck.jokers = 0;
    begin();
    assert_int_equal(board_play(&board, 1, NULL).outcome, WIN_A);
    p->deck.red = 0, p->deck.black = 1;
    assert_int_equal(board_play(&board, 1, NULL).outcome, WIN_B);
}

TEST(M3_a_joker_takes_an_action_gives_one_or_clears_pins) {
    begin();
    assert_chance(draw_initiative(game), m[JOKERS], 2.0 / 54);
    assert_chance(play_joker(game), a->actions == 0, 1.0 / 6);
    assert_chance(play_joker(game), b->actions == 2, 1.0 / 6);
    assert_chance((lay_low(a, 0, 1, 0), play_joker(game)), a->effective == 8, 1.0 / 6);
    p->fire.close_hit = 7;
    p->forces[0].tactics.orders = HOLD;
    for (int actions = 0; actions <= 2; actions++) {
        again();
        a->actions = actions;
        play_side(game, 0);
        assert_true(m[VOLLEYS] == actions && a->actions == 1);
    }
}

TEST(M4_M11_the_strength_of_each_arm) {
    for (Arm arm = INFANTRY; arm < ARMS; arm++) {
        set_unit(0, 0, arm, REGULAR, "5,1");
        begin();
        assert_int_equal(mask_count(a->alive), arm == INFANTRY ? 8 : 4);
    }
}

TEST(M5_a_unit_moves_or_shoots) {
    set_unit(1, 0, INFANTRY, REGULAR, "12,1");
    begin();
    play_side(game, 0);
    assert_true(a->square.column > 5 && m[VOLLEYS] == 0 && can_shoot_at(field, a, b));
    int at = a->at;
    play_side(game, 0);
    assert_true(a->at == at && m[VOLLEYS] == 1);
}

// Bands that a unit covers from the west end of this ground.
static int march(Arm arm, Troops troops, bool marching, const char *ground) {
    set_map(shortf(".%s.", ground).text);
    set_unit(0, 0, arm, troops, "1,1");
    set_unit(1, 0, INFANTRY, REGULAR, "7,1");
    begin();
    set_formation(a, marching);
    Walk walk = walk_of(a, b->at);
    return end_of_walk(field, &walk) - a->at;
}

TEST(M6_M7_infantry_by_formation_and_going) {
    assert_int_equal(march(INFANTRY, NATIVE, false, "^^^^^"), 3);
    assert_int_equal(march(INFANTRY, REGULAR, true, ",,,,,"), 3);
    assert_int_equal(march(INFANTRY, REGULAR, false, "....."), 2);
    assert_int_equal(march(INFANTRY, REGULAR, true, "^...."), 1);
    assert_int_equal(march(INFANTRY, REGULAR, true, "..^.."), 2);
    assert_int_equal(march(INFANTRY, IRREGULAR, false, "^^^^^"), 2);
    assert_int_equal(march(INFANTRY, NATIVE, false, ".~..."), 1);
}

TEST(M8_M11_guns_move_limbered_in_good_going) {
    assert_int_equal(march(GUN, REGULAR, true, "....."), 3);
    assert_int_equal(march(GUN, REGULAR, true, ",...."), 0);
    assert_int_equal(march(GUN, REGULAR, false, "....."), 0);
}

TEST(M9_horses_are_slow_in_broken_ground_and_barred_from_difficult) {
    for (Arm arm = CAVALRY; arm <= MOUNTED_INFANTRY; arm++) {
        bool mounted = arm == MOUNTED_INFANTRY;
        assert_int_equal(march(arm, REGULAR, mounted, "....."), 4);
        assert_int_equal(march(arm, REGULAR, mounted, ",...."), 1);
        assert_int_equal(march(arm, REGULAR, mounted, "^...."), 0);
    }
}

TEST(M10_M11_getting_down_is_free_and_other_changes_take_the_action) {
    p->forces[0].tactics.orders = HOLD;
    for (Arm arm = INFANTRY; arm < ARMS; arm += arm == INFANTRY ? 2U : 1U) {
        set_unit(0, 0, arm, REGULAR, "3,1");
        begin();
        set_formation(a, true);
        assert_int_equal(firers(field, a), arm == INFANTRY ? 2 : 0);
        play_side(game, 0);
        assert_false(a->marching);
        assert_int_equal(m[VOLLEYS], arm != INFANTRY);
    }
    p->forces[0].tactics = (Tactics){0};
    set_unit(1, 0, INFANTRY, REGULAR, "16,1");
    begin();
    set_formation(a, false);
    play_side(game, 0);
    assert_true(a->marching && a->square.column == 3);
}

TEST(M21_stragglers_are_left_to_rejoin_or_the_unit_waits) {
    set_unit(0, 0, INFANTRY, REGULAR, "1,1");
    set_unit(1, 0, INFANTRY, REGULAR, "9,1");
    begin();
    lay_low(a, 0, 1, 0);
    play_side(game, 0);
    assert_true(a->square.column == 3 && a->effective == 8 && firers(field, a) == 7);
    assert_int_equal(a->lies_at[0], a->at - 2);
    play_side(game, 0);
    assert_int_equal(firers(field, a), 8);
    p->stragglers = UNIT_WAITS;
    again();
    lay_low(a, 0, 1, 0);
    play_side(game, 0);
    assert_int_equal(a->square.column, 1);
}

TEST(M24_a_charge_spends_a_band_and_enters_the_targets_going) {
    begin();
    assert_int_equal(end_of_charge(field, a, b), b->at - 1);
    set_unit(0, 0, INFANTRY, REGULAR, "4,1");
    begin();
    assert_int_equal(end_of_charge(field, a, b), 0);
    set_map("......^.........");
    set_unit(0, 0, CAVALRY, REGULAR, "6,1");
    begin();
    assert_int_equal(end_of_charge(field, a, b), 0);
}

TEST(M39_markers_go_four_bands_and_are_lost_with_their_unit) {
    p->forces[0].stretchers = 1;
    for (int column = 5; column <= 6; column++) {
        set_unit(0, 0, INFANTRY, REGULAR, "1,1");
        set_unit(0, 1, INFANTRY, REGULAR, shortf("%d,1", column).text);
        begin();
        lay_low(a + 1, 1, 0, 0);
        move_markers(game, &field->armies[0], STRETCHER, 1);
        assert_int_equal(a[1].markers[STRETCHER], column == 5);
    }
    p->move.marker = 10;
    lay_low(a, 0, 0, 0xff);
    move_markers(game, &field->armies[0], STRETCHER, 1);
    assert_int_equal(a[1].markers[STRETCHER], 0);
    set_unit(0, 0, INFANTRY, NATIVE, "6,1")->firearms = false;
    begin();
    assert_false(can_shoot_at(field, a, b));
}

TEST(units_find_their_way_out_of_a_blind_alley) {
    set_map("..........\n.~~~~~~...\n......~...\n.~~~~~~...\n..........");
    set_unit(0, 0, INFANTRY, NATIVE, "6,3")->firearms = false;
    set_unit(1, 0, INFANTRY, REGULAR, "8,3");
    begin();
    for (int turn = 0; turn < 5; turn++)
        play_side(game, 0);
    assert_int_equal(m[CHARGES], 1);
}

TEST(woods_hide_what_is_beyond_them_from_either_end) {
    begin();
    assert_true(can_shoot_at(field, a, b));
    set_map(".....T..........");
    begin();
    assert_false(can_shoot_at(field, a, b));
    set_map("....T.T.........\n..T......T......\n.....T......T...\n.T......T.......");
    begin();
    assert_true(can_shoot_at(field, a, b));
    for (int one = 0; one < field->map.size; one++)
        for (int other = 0; other < one; other++)
            if (field->map.squares[one].row && field->map.squares[other].row)
                assert_int_equal(in_sight(field, one, other), in_sight(field, other, one));
}

TEST(the_sole_holder_of_the_objective_wins_at_nightfall) {
    p->fire.close_hit = 7;
    p->forces[0].tactics.orders = p->forces[1].tactics.orders = HOLD;
    const char *const maps[] = {[WIN_A] = "....#...", [WIN_B] = "......#.", [DRAW] = "....#.#."};
    for (Outcome outcome = WIN_A; outcome <= DRAW; outcome++) {
        set_map(maps[outcome]);
        begin();
        assert_int_equal(board_play(&board, 1, NULL).outcome, outcome);
    }
}

TEST(a_unit_passes_through_friends_but_not_enemies) {
    for (int side = 0; side < 2; side++) {
        p->forces[0].row_count = 1;
        set_unit(0, 0, CAVALRY, REGULAR, "1,1");
        set_unit(side, 1, CAVALRY, REGULAR, "3,1");
        begin();
        Walk walk = walk_of(a, b->at);
        assert_int_equal(end_of_walk(field, &walk) - a->at, side ? 1 : 4);
    }
}

TEST(M21_a_unit_with_only_stragglers_forms_again_on_them) {
    begin();
    int start = a->at;
    lay_low(a, 0, 1, 0);
    move_unit(field, a, start - 2);
    lay_low(a, 0, 1, 0xfe);
    reform_or_remove(game, a);
    assert_true(a->at == start && !a->away && field->occupants[start] &&
                !field->occupants[start - 2]);
}

TEST(the_objective_is_held_only_by_an_effective_figure) {
    set_map("....#...");
    begin();
    lay_low(a, 0x0f, 0x70, 0);
    assert_true(holds_objective(&field->armies[0]));
    lay_low(a, 0x0f, 0xf0, 0);
    assert_false(holds_objective(&field->armies[0]));
}

TEST(M8_M9_a_gun_may_start_emplaced_and_mounted_infantry_on_foot) {
    p->forces[0].tactics.formation = MARCH_THEN_DEPLOY;
    set_map(".,^.....................................");
    set_unit(1, 0, INFANTRY, REGULAR, "40,1");
    set_unit(0, 0, GUN, REGULAR, "2,1");
    set_unit(0, 1, MOUNTED_INFANTRY, REGULAR, "3,1");
    begin();
    assert_true(!a[0].marching && !a[1].marching);
    play_side(game, 0);
    assert_true(!a[0].marching && a[0].square.column == 2 && a[1].square.column > 3);
}

TEST(M32_a_retreat_passes_through_a_friend_in_a_gap_or_on_the_edge) {
    p->forces[0].edge = SOUTH, p->forces[1].edge = NORTH;
    const char *const maps[] = {"...\n...\n~..\n...\n...", "~.~\n...\n...\n...\n..."};
    for (int i = 0; i < 2; i++) {
        set_map(maps[i]);
        set_unit(0, 0, INFANTRY, REGULAR, "1,5");
        set_unit(1, 0, INFANTRY, NATIVE, "1,4");
        set_unit(1, 1, INFANTRY, NATIVE, i ? "2,1" : "2,3");
        begin();
        retreat(game, &b[1]);
        assert_true(b[1].fled && field->occupants[b[0].at]);
    }
}

// Tries every path, and returns the least cost of a free square where one ends.
static uint32_t least_cost(const uint32_t *costs, int at, int steps, int allowance) {
    uint32_t best = field->occupants[at] && at != a->at ? UINT32_MAX : costs[at];
    for (int way = 0; way < DIRECTIONS; way++) {
        int next = at + step_around(&field->map, way);
        int allowed = least(allowance,
                            field->allowances.bands[a->move_class][field->map.squares[next].going]);
        if (steps < allowed && field->occupants[next] != occupant_code(1))
            best = (uint32_t)least_u64(best, least_cost(costs, next, steps + 1, allowed));
    }
    return best;
}

TEST(no_move_loses_a_square_to_friends_or_enemies_that_another_path_would_save) {
    for (int trial = 0; trial < 600; trial++) {
        bool level = trial % 2;
        for (int i = 0; i < 9 * 10; i++)
            p->map[i] = i % 10 == 9 ? '\n' : (level ? ".....~" : "...,^~")[rng_below(&rng, 6)];
        p->map[40] = p->map[48] = '.';
        p->map[9 * 10] = '\0';
        set_unit(0, 0, trial % 3 ? INFANTRY : CAVALRY, trial % 3 == 1 ? NATIVE : REGULAR, "1,5");
        set_unit(1, 0, INFANTRY, REGULAR, "9,5");
        begin();
        for (int i = 0; i < 12; i++) {
            int at = square_at(&field->map, 1 + roll_die(&rng, 4), roll_die(&rng, 9));
            field->occupants[at] = occupant_code(i % 4 == 0);
        }
        Walk walk = walk_of(a, b->at);
        const uint32_t *costs = route_to(field->routes, &field->map, a->move_class, b->at, a->at);
        uint32_t best = least_cost(costs, a->at, 0, pace_of(field, a));
        assert_int_equal(costs[better_end(field, &walk, costs, a->at)], best);
        int end = end_of_walk(field, &walk);
        assert_true(end == a->at || !field->occupants[end]);
        if (level) // each step may have been a needless diagonal, and each of the best's a useful
                   // one
            assert_in_range(costs[end], best, best + 2 * (uint32_t)pace_of(field, a));
    }
}

TEST(an_advance_passes_through_a_friend_in_a_gap) {
    set_map("...\n...\n...\n...\n~..\n...");
    p->forces[0].edge = SOUTH, p->forces[1].edge = NORTH;
    set_unit(0, 0, INFANTRY, NATIVE, "1,6");
    set_unit(0, 1, INFANTRY, NATIVE, "2,5");
    set_unit(1, 0, INFANTRY, REGULAR, "2,1");
    begin();
    Walk walk = walk_of(a, b->at);
    assert_int_equal(field->map.squares[end_of_walk(field, &walk)].row, 3);
}

TEST(a_straggler_does_not_hold_the_objective_for_his_unit) {
    set_map("....#...");
    begin();
    lay_low(a, 0xfe, 0, 0);
    a->away = 1;
    assert_false(holds_objective(&field->armies[0]));
}

TEST(on_a_large_map_every_sight_is_as_the_line_between) {
    enum { SIDE = 40 };
    for (int i = 0; i < SIDE * (SIDE + 1); i++)
        p->map[i] = i % (SIDE + 1) == SIDE ? '\n' : rng_below(&rng, 12) ? '.' : 'T';
    begin();
    const Map *map = &field->map;
    assert_null(field->routes->sights);
    for (int trial = 0; trial < 20000; trial++) {
        int ends[2];
        for (int i = 0; i < 2; i++) {
            int column = roll_die(&rng, SIDE);
            ends[i] = square_at(map, column, roll_die(&rng, SIDE));
        }
        assert_int_equal(in_sight(field, ends[0], ends[1]),
                         macduff_clear_line(map, ends[0], ends[1]));
    }
}

TEST(a_new_melee_never_takes_the_number_of_one_that_goes_on) {
    begin();
    charge(game, a, b, end_of_charge(field, a, b));
    for (int i = 0; i < 1000; i++) {
        int number = new_melee(game);
        assert_true(number != a->melee && number > 0 && number <= UINT8_MAX);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(M1_M2_the_deck_gives_the_initiative_and_counts_the_turns),
        ON_TABLE(M2_red_lets_side_a_act_first),
        ON_TABLE(M3_a_joker_takes_an_action_gives_one_or_clears_pins),
        ON_TABLE(M4_M11_the_strength_of_each_arm),
        ON_TABLE(M5_a_unit_moves_or_shoots),
        ON_TABLE(M6_M7_infantry_by_formation_and_going),
        ON_TABLE(M8_M11_guns_move_limbered_in_good_going),
        ON_TABLE(M9_horses_are_slow_in_broken_ground_and_barred_from_difficult),
        ON_TABLE(M10_M11_getting_down_is_free_and_other_changes_take_the_action),
        ON_TABLE(M21_stragglers_are_left_to_rejoin_or_the_unit_waits),
        ON_TABLE(M24_a_charge_spends_a_band_and_enters_the_targets_going),
        ON_TABLE(M39_markers_go_four_bands_and_are_lost_with_their_unit),
        ON_TABLE(units_find_their_way_out_of_a_blind_alley),
        ON_TABLE(woods_hide_what_is_beyond_them_from_either_end),
        ON_TABLE(the_sole_holder_of_the_objective_wins_at_nightfall),
        ON_TABLE(a_unit_passes_through_friends_but_not_enemies),
        ON_TABLE(M21_a_unit_with_only_stragglers_forms_again_on_them),
        ON_TABLE(the_objective_is_held_only_by_an_effective_figure),
        ON_TABLE(M8_M9_a_gun_may_start_emplaced_and_mounted_infantry_on_foot),
        ON_TABLE(M32_a_retreat_passes_through_a_friend_in_a_gap_or_on_the_edge),
        ON_TABLE(no_move_loses_a_square_to_friends_or_enemies_that_another_path_would_save),
        ON_TABLE(an_advance_passes_through_a_friend_in_a_gap),
        ON_TABLE(a_straggler_does_not_hold_the_objective_for_his_unit),
        ON_TABLE(on_a_large_map_every_sight_is_as_the_line_between),
        ON_TABLE(a_new_melee_never_takes_the_number_of_one_that_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
