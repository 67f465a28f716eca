// Shooting, wounds, melee and morale. The fractions are exact.
#include "table.h"

static int hits(void) {
    return m[DEAD_BY_FIRE] + m[FIGURES_WOUNDED] + m[FIGURES_PINNED];
}

static void b_stands_at(const char *at) {
    set_unit(1, 0, INFANTRY, REGULAR, at);
    begin();
}

TEST(M12_M13_ranges_in_bands_or_inches) {
    const struct {
        Arm arm;
        int bands, close, inches;
    } weapons[] = {
        {INFANTRY, 6, 3, 2}, {GUN, 12, 6, 4}, {CAVALRY, 2, 1, 1}, {MOUNTED_INFANTRY, 6, 3, 2}};
    for (int i = 0; i < COUNT_OF(weapons); i++) {
        set_unit(0, 0, weapons[i].arm, REGULAR, "1,1");
        p->range_unit = BANDS;
        b_stands_at(shortf("%d,1", weapons[i].bands + 1).text);
        assert_true(can_shoot_at(field, a, b));
        assert_int_equal(a->close_range, weapons[i].close);
        b_stands_at(shortf("%d,1", weapons[i].bands + 2).text);
        assert_false(can_shoot_at(field, a, b));
        p->range_unit = INCHES;
        begin();
        assert_int_equal(a->range, weapons[i].inches);
    }
}

TEST(M14_a_die_for_each_figure) {
    b_stands_at("8,1");
    assert_chance(shoot(game, a, b), hits(), 6305.0 / 6561);
    assert_chance(shoot(game, a, b), hits() >= 5, 577.0 / 6561);
    b_stands_at("9,1");
    assert_chance(shoot(game, a, b), hits(), 1288991.0 / 1679616);
    set_unit(0, 0, GUN, REGULAR, "1,1");
    begin();
    assert_chance(shoot(game, a, b), hits(), 671.0 / 1296);
}

TEST(M15_a_hit_kills_wounds_or_pins) {
    p->figures[INFANTRY] = 1;
    begin();
    assert_chance(shoot(game, a, b), !b->alive, 1.0 / 9);
    assert_chance(shoot(game, a, b), b->wounded, 1.0 / 9);
    assert_chance(shoot(game, a, b), b->pinned, 1.0 / 9);
    b_stands_at("9,1");
    assert_chance(shoot(game, a, b), !b->alive, 1.0 / 18);
}

TEST(M16_hits_find_fresh_figures_or_any) {
    begin();
    assert_chance(lay_low(b, 0x3f, 0, 0), figure_hit(game, b, true) & 0x3f, 0);
    p->hit_allocation = ANY_FIGURE;
    assert_chance(lay_low(b, 0x3f, 0, 0), figure_hit(game, b, true) & 0x3f, 0.75);
    suffer(game, b, 1, PINNED);
    assert_true(b->wounded == 0x3f && !b->pinned && b->effective == 2);
}

TEST(M17_M20_the_wounded_and_pinned_do_not_shoot) {
    begin();
    lay_low(a, 0x3, 0x4, 0);
    assert_int_equal(firers(field, a), 5);
    lay_low(a, 0, 0xff, 0);
    play_side(game, 0);
    assert_true(m[VOLLEYS] == 0 && a->square.column == 5 && a->effective == 8);
}

static void nurse(void) {
    lay_low(a, 1, 0, 0);
    roll_for_wounded(game, a);
}

static void nurse_to_the_end(void) {
    for (nurse(); a->wounded;)
        roll_for_wounded(game, a);
}

TEST(M18_M19_the_wounded_roll_again_and_only_a_stretcher_gives_0) {
    begin();
    assert_chance(nurse_to_the_end(), m[DEAD_OF_WOUNDS], 0.5);
    assert_chance(nurse(), a->pinned, 1.0 / 3);
    assert_chance(nurse(), a->effective == 8, 0);
    p->forces[0].stretchers = 1;
    assert_chance(nurse_to_the_end(), m[DEAD_OF_WOUNDS], 0.25);
    assert_chance(nurse(), a->effective == 8, 1.0 / 6);
    assert_chance((lay_low(b, 0, 0, 0xfe), shoot(game, b, a)), m[DEAD_BY_FIRE], 1.0 / 9);
}

TEST(M22_cover_saves_odd_rolls) {
    set_map("......,.........");
    p->figures[INFANTRY] = 1;
    begin();
    assert_chance(shoot(game, a, b), m[SAVED_BY_COVER], 1.0 / 6);
    assert_chance(shoot(game, a, b), !b->alive, 1.0 / 18);
    set_unit(0, 0, INFANTRY, REGULAR, "1,1");
    begin();
    assert_chance(shoot(game, a, b), hits(), 1.0 / 12);
    p->cover_die = TO_HIT_DIE;
    assert_chance(shoot(game, a, b), hits(), 1.0 / 6);
    p->fire.long_hit = 5;
    assert_chance(shoot(game, a, b), hits(), 1.0 / 6);
}

TEST(M23_cover_helps_the_wounded_only_by_ruling) {
    set_map("....,...........");
    begin();
    assert_chance(nurse(), a->effective == 8, 0);
    p->cover_recovery = true;
    assert_chance(nurse(), a->effective == 8, 0.5);
}

// Figures of A, the fit ones in `own`, charge those of B.
static void brawl(Mask own, Mask theirs, Mask pinned) {
    lay_low(a, 0, 0, ~own);
    lay_low(b, 0, pinned, ~theirs);
    charge(game, a, b, b->at - 1);
    fight_melees(game);
}

#define assert_odds(deed, win, loss)                                                               \
    assert_chance(deed, m[CASUALTIES_B], win);                                                     \
    assert_chance(deed, m[CASUALTIES_A], loss)

TEST(M24_M30_the_loser_falls_and_a_tie_does_nothing) {
    begin();
    assert_odds(brawl(1, 1, 0), 5.0 / 12, 5.0 / 12);
    assert_chance(brawl(0xff, 0xff, 0), m[DEAD_IN_MELEE] == 8, pow(5.0 / 6, 8));
}

TEST(M25_each_advantage_is_worth_1_and_cavalry_in_the_open_1_more) {
    begin();
    assert_odds(brawl(1, 1, 1), 7.0 / 12, 5.0 / 18);
    p->forces[0].commanders = 1;
    assert_odds(brawl(1, 1, 0), 7.0 / 12, 5.0 / 18);
    assert_chance(brawl(3, 3, 0), m[CASUALTIES_B] == 2, 7.0 / 12 * 5 / 12); // M39: one figure
    p->forces[0].commanders = 0;
    set_unit(0, 0, CAVALRY, REGULAR, "5,1")->bonus = true;
    begin();
    assert_odds(brawl(1, 1, 0), 13.0 / 18, 1.0 / 6);
    set_map("......,.........");
    begin();
    assert_odds(brawl(1, 1, 0), 7.0 / 12, 5.0 / 18);
}

TEST(M26_advantages_count_once_or_add_up) {
    p->forces[0].rows[0].bonus = true;
    begin();
    assert_odds(brawl(1, 1, 1), 7.0 / 12, 5.0 / 18);
    p->melee_bonus = STACKING;
    begin();
    assert_odds(brawl(1, 1, 1), 13.0 / 18, 1.0 / 6);
}

TEST(M27_a_pinned_figure_or_a_pinned_unit) {
    begin();
    assert_chance(brawl(3, 3, 2), m[CASUALTIES_B] == 2, 5.0 / 12 * 7 / 12);
    p->pinned_bonus = PINNED_UNIT;
    assert_chance(brawl(3, 3, 2), m[CASUALTIES_B] == 2, 7.0 / 12 * 7 / 12);
}

TEST(M28_M29_two_against_one_choose_a_die) {
    begin();
    assert_odds(brawl(3, 1, 0), 125.0 / 216, 55.0 / 216);
    assert_chance(brawl(3, 1, 0), m[CASUALTIES_A] == 2, 0);
    p->gang_choice = BEFORE_ROLL;
    assert_odds(brawl(3, 1, 0), 5.0 / 12, 5.0 / 12);
}

TEST(M30_spares_spread_the_wounded_fight_and_nobody_shoots) {
    p->morale.stands_on = 0;
    set_unit(0, 1, INFANTRY, REGULAR, "9,1");
    begin();
    assert_chance(brawl(0xf, 3, 0), m[CASUALTIES_B] == 2, pow(125.0 / 216, 2));
    assert_chance((lay_low(a, 0, 0, 0xfe), lay_low(b, 1, 0, 0xfe), charge(game, a, b, b->at - 1),
                   fight_melees(game)),
                  !b->alive, 7.0 / 12);
    again();
    charge(game, a, b, b->at - 1);
    assert_false(can_shoot_at(field, a + 1, b) || can_shoot_at(field, b, a + 1));
    move_unit(field, a, a->at - 1);
    assert_true(can_shoot_at(field, a + 1, b) && !b->melee);
}

// One figure of A fires a shot that is sure to kill, at a unit that has lost `dead`.
static void pick_off(Mask firing, Mask dead) {
    p->fire.close_hit = p->effect.dead_on = p->effect.wounded_on = 1;
    lay_low(a, 0, 0, ~firing);
    lay_low(b, 0, 0, dead);
    shoot(game, a, b);
}

TEST(M31_a_unit_tests_under_half_and_not_at_half) {
    begin();
    assert_chance(pick_off(1, 0x7), m[MORALE_TESTS], 0);
    assert_chance(pick_off(1, 0xf), b->halted, 0.5);
    assert_chance(brawl(1, 0xf, 0), m[MORALE_TESTS] == 0 && m[CASUALTIES_B], 0);
    p->forces[1].commanders = 1;
    assert_chance(pick_off(1, 0xf), b->halted, 1.0 / 3);
}

TEST(M32_a_broken_unit_falls_back_with_its_wounded_halts_and_leaves_at_the_edge) {
    begin();
    lay_low(b, 0, 0x1f, 0);
    retreat(game, b);
    assert_true(b->square.column == 9 && !b->away);
    play_side(game, 1);
    assert_true(m[VOLLEYS] == 0 && b->square.column == 9);
    play_side(game, 1);
    assert_int_equal(m[VOLLEYS], 1);
    b_stands_at("14,1");
    retreat(game, b);
    assert_true(m[UNITS_FLED] == 1 && field->armies[1].standing_count == 0);
    set_unit(1, 0, GUN, REGULAR, "7,1");
    begin();
    retreat(game, b);
    assert_true(b->fled);
    p->forces[1].edge = NO_EDGE;
    b_stands_at("4,1");
    retreat(game, b);
    assert_int_equal(b->square.column, 2);
}

TEST(M33_M34_it_tests_again_for_each_volley_or_each_hit) {
    begin();
    assert_chance(pick_off(3, 0x1f), b->halted, 0.5);
    p->morale_retest = PER_HIT;
    assert_chance(pick_off(3, 0x1f), b->halted, 0.75);
    assert_chance(pick_off(3, 0x7), b->halted, 0.5);
}

static bool shaken_army_passes(int tests) {
    lay_low(a, 0, 0, 0x1f);
    while (tests > 0 && test_army(game, 0) == FIGHTS_ON)
        tests--;
    return tests == 0;
}

TEST(M35_M37_an_army_tests_with_under_half_in_good_order) {
    begin();
    assert_chance((void)0, shaken_army_passes(3), 0.125);
    p->good_order = NOT_RETREATING;
    assert_chance((void)0, shaken_army_passes(3), 1);
    assert_chance(a->halted = 1, shaken_army_passes(1), 0.5);
    set_unit(0, 1, INFANTRY, REGULAR, "1,1");
    begin();
    assert_chance(field->armies[0].units[1].halted = 1, test_army(game, 0) == RETREATS, 0);
}

TEST(M36_a_trapped_army_surrenders_only_between_imperials) {
    p->forces[0].edge = NO_EDGE;
    begin();
    assert_chance((void)0, shaken_army_passes(1), 1);
    p->forces[1].imperial = true;
    assert_chance(a->halted = 1, test_army(game, 0) == SURRENDERS, 0.5);
    p->forces[0].imperial = false;
    assert_chance((void)0, shaken_army_passes(1), 1);
}

TEST(M38_wounds_are_rolled_before_actions_and_pins_clear_after_melee) {
    p->forces[0].stretchers = 1;
    p->figures[INFANTRY] = 1;
    begin();
    assert_chance((lay_low(a, 1, 0, 0), play_side(game, 0)), m[VOLLEYS], 1.0 / 6);
    assert_chance((charge(game, b, a, a->at + 1), lay_low(a, 0, 1, 0), play_side(game, 0)),
                  !a->alive, 7.0 / 12);
}

TEST(M32_a_unit_that_breaks_in_its_own_turn_misses_the_next) {
    p->morale.stands_on = 7;
    p->forces[1].tactics.orders = HOLD;
    begin();
    game->acting = 1;
    test_morale(game, b, 1);
    for (int turn = 0; turn < 3; turn++) { // the first is the rest of the turn in which it broke
        play_side(game, 1);
        assert_int_equal(m[VOLLEYS], turn == 2);
    }
}

TEST(M36_an_army_is_trapped_if_the_ground_bars_every_unit_from_home) {
    p->forces[0].imperial = p->forces[1].imperial = true;
    set_map("..~.............");
    begin();
    assert_chance(a->halted = 1, test_army(game, 0) == SURRENDERS, 0.5);
    set_map("..^.............");
    begin();
    assert_chance(a->halted = 1, test_army(game, 0) == RETREATS, 0.5);
    set_unit(0, 0, CAVALRY, REGULAR, "5,1");
    p->forces[1].imperial = false;
    begin();
    assert_chance(a->halted = 1, test_army(game, 0) == FIGHTS_ON, 1);
    set_unit(0, 1, CAVALRY, REGULAR, "2,1");
    begin();
    assert_chance(a[0].halted = a[1].halted = 1, test_army(game, 0) == RETREATS, 0.5);
}

static void nurse_a_straggler(void) {
    lay_low(a, 1, 0, 0);
    move_unit(field, a, a->at - 1);
    roll_for_wounded(game, a);
}

TEST(M19_a_stretcher_does_nothing_for_those_left_behind) {
    p->forces[0].stretchers = 1;
    begin();
    assert_chance(nurse_a_straggler(), m[DEAD_OF_WOUNDS], 1.0 / 3);
    assert_chance(nurse_a_straggler(), m[STRETCHER_RECOVERIES] || need_of(a, STRETCHER), 0);
    assert_chance(nurse(), m[STRETCHER_RECOVERIES], 0.5);
}

TEST(M16_stragglers_are_hit_last_or_as_often_as_any) {
    begin();
    assert_chance(b->away = 3, figure_hit(game, b, true) & 3, 0);
    assert_chance((lay_low(b, 0xfc, 0, 0), b->away = 3), figure_hit(game, b, true) & 3, 1);
    p->hit_allocation = ANY_FIGURE;
    assert_chance(b->away = 3, figure_hit(game, b, true) & 3, 0.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(M12_M13_ranges_in_bands_or_inches),
        ON_TABLE(M14_a_die_for_each_figure),
        ON_TABLE(M15_a_hit_kills_wounds_or_pins),
        ON_TABLE(M16_hits_find_fresh_figures_or_any),
        ON_TABLE(M17_M20_the_wounded_and_pinned_do_not_shoot),
        ON_TABLE(M18_M19_the_wounded_roll_again_and_only_a_stretcher_gives_0),
        ON_TABLE(M22_cover_saves_odd_rolls),
        ON_TABLE(M23_cover_helps_the_wounded_only_by_ruling),
        ON_TABLE(M24_M30_the_loser_falls_and_a_tie_does_nothing),
        ON_TABLE(M25_each_advantage_is_worth_1_and_cavalry_in_the_open_1_more),
        ON_TABLE(M26_advantages_count_once_or_add_up),
        ON_TABLE(M27_a_pinned_figure_or_a_pinned_unit),
        ON_TABLE(M28_M29_two_against_one_choose_a_die),
        ON_TABLE(M30_spares_spread_the_wounded_fight_and_nobody_shoots),
        ON_TABLE(M31_a_unit_tests_under_half_and_not_at_half),
        ON_TABLE(M32_a_broken_unit_falls_back_with_its_wounded_halts_and_leaves_at_the_edge),
        ON_TABLE(M33_M34_it_tests_again_for_each_volley_or_each_hit),
        ON_TABLE(M35_M37_an_army_tests_with_under_half_in_good_order),
        ON_TABLE(M36_a_trapped_army_surrenders_only_between_imperials),
        ON_TABLE(M38_wounds_are_rolled_before_actions_and_pins_clear_after_melee),
        ON_TABLE(M32_a_unit_that_breaks_in_its_own_turn_misses_the_next),
        ON_TABLE(M36_an_army_is_trapped_if_the_ground_bars_every_unit_from_home),
        ON_TABLE(M19_a_stretcher_does_nothing_for_those_left_behind),
        ON_TABLE(M16_stragglers_are_hit_last_or_as_often_as_any),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
