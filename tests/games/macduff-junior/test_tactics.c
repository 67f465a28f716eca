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
    for (int trial = 0; trial < 2000; trial++) {
        int count = 1 + rng_below(&rng, 30), side = trial % 2 ? LONGEST_SIDE : 6;
        Square squares[31] = {0};
        for (int i = 0; i <= count; i++) {
            squares[i].column = (uint8_t)roll_die(&rng, side);
            squares[i].row = (uint8_t)roll_die(&rng, side);
        }
        Square from = squares[count];
        Positions positions;
        clear_positions(&positions, count);
        for (int i = 0; i < count; i++)
            note_position(&positions, i, squares[i]);
        NearbyUnits near = positions_within(&positions, from, side / 2);
        int nearest = 0, best = INT32_MAX;
        for (int i = 0; i < count; i++) {
            int gap = bands_apart(from, squares[i]);
            int aside = least(abs(from.column - squares[i].column), abs(from.row - squares[i].row));
            if (gap * side + aside < best)
                nearest = i, best = gap * side + aside;
            assert_int_equal(is_within(from, squares[i], side / 2), gap <= side / 2);
            if (gap > side / 2)
                continue;
            assert_true(any_left(&near));
            UnitGap seen = take_next(&near);
            assert_true(seen.index == i && seen.gap == gap);
        }
        assert_false(any_left(&near));
        assert_int_equal(nearest_position(&positions, from).index, nearest);
        assert_int_equal(least_gap(&positions, from), best / side);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(the_dash_for_the_objective_allows_for_the_way_round),
        ON_TABLE(units_keep_out_of_range_of_an_enemy_whom_they_can_never_charge),
        ON_TABLE(they_go_for_a_farther_enemy_whom_they_can),
        ON_TABLE(positions_agree_with_measuring_to_each_unit_in_turn),
        ON_TABLE(characters_meet_the_pinned_if_bonuses_add_up_or_by_chance),
        ON_TABLE(a_melee_is_fought_as_the_figures_were_matched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
