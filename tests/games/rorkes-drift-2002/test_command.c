// The sequence of play and the command points: rules D1 to D25.
#include "fixture.h"

static void fresh_attack(int number) {
    begin_game(game);
    begin_attack(game, number);
}

static void fresh_points(void) {
    begin_game(game);
    give_points(game);
}

TEST(d1_later_attacks_bring_short_ammunition_night_and_fatigue) {
    set_up();
    const double tired[] = {0, 0, 0.5, 1};
    for (int i = 0; i < 4; i++) {
        assert_mean(fresh_attack(i), british->groups[SECTION].tired, tired[i]);
        assert_int_equal(british->groups[SECTION].ammunition < INT32_MAX, i >= 1);
        assert_int_equal(range_of_sight(game), i >= 2 ? 12 : 36);
        assert_int_equal(fatigue_edge(game, false), i >= 2);
    }
}

TEST(d2_the_british_deploy_blind_and_the_zulus_appear_as_mapped) {
    p.zulu_mapping = ONE_LANE;
    set_up();
    assert_mean(fresh_attack(1), zulus->warriors[KRAAL], 250.0 / 6);
    assert_mean(fresh_attack(1), british->held == BIT(ZONES) - 1, 1);
}

TEST(d3_each_induna_rolls_for_points) {
    set_up();
    assert_mean(fresh_points(), zulus->points, 7);
    p.indunas = 1;
    assert_mean(fresh_points(), zulus->points, 3.5);
}

TEST(d4_the_officers_roll_each_or_share_a_die) {
    set_up();
    assert_mean(fresh_points(), british->points >= p.cost.redeploy, 11.0 / 12);
    assert_mean(fresh_points(), british->points >= p.cost.redoubt + 2 * p.cost.hero, 13.0 / 18);
    p.british_points = DIE_SHARED;
    assert_mean(fresh_points(), british->points >= p.cost.redeploy, 0.5);
}

static void require_carried(int attack, int british_points, int zulu_points) {
    british->points = zulus->points = 5;
    game->attack = &p.attacks[attack];
    give_points(game);
    assert_int_equal(british->points, british_points);
    assert_int_equal(zulus->points, zulu_points);
}

TEST(d5_points_are_kept_or_lapse) {
    p.induna_dice = p.officer_dice = (Dice){0};
    set_up();
    require_carried(1, 5, 5);
    p.points_carry = POINTS_LAPSE;
    require_carried(1, 0, 0);
    require_carried(3, 0, 5);
}

// Where a chit comes in a new turn, counting from 1, or 0 if it stays out of the bag.
static int order_of(int wanted) {
    Bag bag;
    int drawn[MOST_CHITS] = {0};
    begin_turn(game);
    fill_bag(game, &bag);
    shuffle_bag(&game->dice[FOR_BAG], &bag);
    for (int i = 0; i < bag.count; i++) {
        assert_int_equal(drawn[bag.chits[i]], 0);
        drawn[bag.chits[i]] = i + 1;
    }
    return drawn[wanted];
}

TEST(d6_every_chit_comes_once_in_a_random_order) {
    const int chits = 11 + 10 + 1;
    p.acts_on = 1;
    set_up();
    fresh_attack(0);
    assert_mean((void)0, order_of(CHARD), (chits + 1) / 2.0);
    assert_mean((void)0, order_of(HOSPITAL_PARTY) == 1, 1.0 / chits);
    assert_mean((void)0, order_of(FIRST_UNIT_CHIT + 9), (chits + 1) / 2.0);
    assert_mean((void)0, order_of(SNIPERS_CHIT) == chits, 1.0 / chits);
}

TEST(d6_a_units_chit_stays_out_only_if_nothing_could_come_of_it) {
    set_up();
    fresh_attack(0);
    assert_mean((void)0, order_of(FIRST_UNIT_CHIT + 9) > 0, 4 / 6.0);
    p.pin.recover_on = 2;
    assert_mean((void)0, order_of(FIRST_UNIT_CHIT) > 0, 5 / 6.0);
    p.zulu_spending = SPEND_AT_ONCE;
    assert_mean((void)0, order_of(FIRST_UNIT_CHIT) > 0, 1);
}

TEST(d7_a_chit_allows_every_action_or_one) {
    p.acts_on = 1;
    p.melee.barricade = 12;
    set_up();
    assert_mean((face_off(8), zulu_turn(game, 0, d6(game, FOR_UNITS), false)), zulus->lost,
                p.melee.frontage);
    assert_mean((face_off(0), british_turn(game, SECTION, false)), zulus->lost, 4 * 4 / 6.0 + 4);
    p.activation_actions = ONE_ACTION;
    assert_mean((face_off(8), zulu_turn(game, 0, d6(game, FOR_UNITS), false)), zulus->lost, 0);
    assert_mean((face_off(0), british_turn(game, SECTION, false)), zulus->lost, 4 * 4 / 6.0);
}

static void activate_with_points(int distance, int chit) {
    face_off(distance);
    zulus->points = british->points = 9;
    activate(game, chit);
}

TEST(d8_purchases_may_have_to_wait_for_a_commanders_chit) {
    p.zulu_spending = SPEND_AT_ONCE;
    p.british_spending = MOBILE;
    p.spend_timing = OWN_CHIT;
    set_up();
    activate_with_points(0, FIRST_UNIT_CHIT);
    assert_int_equal(metrics[ON_ZULU_TURNS], 0);
    activate_with_points(0, SNIPERS_CHIT);
    assert_int_equal(metrics[ON_SNIPERS], 0);
    activate_with_points(0, INDUNA_CHIT);
    assert_true(metrics[ON_ZULU_TURNS] == 1 && metrics[ON_SNIPERS] == 1);
    activate_with_points(36, SECTION + 1);
    assert_int_equal(metrics[ON_EARLY_MOVES], 0);
    activate_with_points(36, CHARD);
    assert_int_equal(metrics[ON_EARLY_MOVES], 4);
}

TEST(d9_a_turn_ends_with_fires_and_resolve) {
    p.acts_on = p.resolve.holds_on = NEVER;
    p.zulu_units = p.blaze.grows_on = 1;
    set_up();
    face_off(36);
    assert_true(play_turn(game));
    british->blaze[STORE_PARTY] = 1;
    zulus->lost = p.resolve.every;
    assert_false(play_turn(game));
    assert_int_equal(british->blaze[STORE_PARTY], 2);
}

TEST(d10_d39_an_attack_ends_with_resolve_or_the_garrison_or_is_left_unfinished) {
    p.max_turns = 1;
    p.resolve.every = 1000;
    assert_near(play(20).mean[CAPPED_ATTACKS], 1, 1e-9);
    p.max_turns = 40;
    p.unit_size = 1000;
    Means swamped = play(20);
    assert_near(swamped.mean[ZULUS_WIN], 1, 1e-9);
    assert_near(swamped.mean[CASUALTIES_A], 35, 1e-9);
    p.resolve.every = 1;
    p.resolve.holds_on = NEVER;
    p.zulu_spending = HOARD;
    assert_near(play(20).mean[BRITISH_WIN], 1, 1e-9);
}

TEST(d11_the_lull_brings_the_surgeon_and_spreads_fires) {
    set_up();
    british->groups[SECTION].down[HURT] = 2;
    british->blaze[STORE_PARTY] = 1;
    p.surgery = TREAT_NOBODY;
    lull(game);
    assert_true(metrics[TREATED] == 0 && british->blaze[STORE_PARTY] == 2 &&
                british->blaze[HOSPITAL_PARTY] == 0);
    p.surgery = TREAT_EVERYONE;
    lull(game);
    assert_int_equal(metrics[TREATED], 2);
}

static void try_to_act(int points, bool pinned) {
    face_off(8);
    zulus->points = points;
    zulus->pinned = pinned;
    zulu_turn(game, 0, d6(game, FOR_UNITS), false);
}

TEST(d12_points_raise_activation_and_pin_rolls) {
    p.zulu_spending = SPEND_AT_ONCE;
    set_up();
    assert_mean(try_to_act(1, false), zulus->units[0].distance < 8, 5.0 / 6);
    assert_mean(try_to_act(2, true), zulus->pinned == 0, 5.0 / 6);
    assert_mean(try_to_act(2, true), metrics[ON_ACTIVATION], 3.0 / 6);
}

static bool resolve_holds(int points) {
    face_off(36);
    zulus->points = points;
    zulus->lost = p.resolve.every;
    return check_resolve(game);
}

TEST(d13_points_raise_resolve_rolls) {
    set_up();
    assert_mean((void)0, resolve_holds(1), 4.0 / 6);
    assert_mean(resolve_holds(9), metrics[ON_RESOLVE], 1);
}

TEST(d14_points_may_have_to_be_paid_before_the_roll) {
    p.modifier_timing = BEFORE_ROLL;
    set_up();
    assert_mean(resolve_holds(9), metrics[ON_RESOLVE], 2);
    assert_mean((void)0, resolve_holds(9), 5.0 / 6);
}

TEST(d15_the_first_attack_strikes_the_back_unless_the_zulus_pay) {
    p.indunas = 1;
    set_up();
    assert_mean(fresh_attack(0), (double)zulus->threatened, (double)(BIT(BACK_ZONES) - 1));
    p.pay_for_first_attack = true;
    assert_mean(fresh_attack(0), zulus->warriors[KRAAL] > 0, 5.0 / 6);
    assert_mean(fresh_attack(0), metrics[ON_FIRST_ATTACK], 2 * 5.0 / 6);
}

static double gain_from_paying(void) {
    p.pay_for_first_attack = false;
    double unpaid = play(TRIALS).mean[ZULUS_WIN];
    p.pay_for_first_attack = true;
    return play(TRIALS).mean[ZULUS_WIN] - unpaid;
}

TEST(d15_paying_helps_against_a_defender_who_stacks_the_back) {
    assert_true(gain_from_paying() < 0.02);
    p.stack_the_back = true;
    assert_true(gain_from_paying() > 0.05);
    p.british_movement = STATIC;
    assert_true(gain_from_paying() > 0.05);
    p.stack_the_back = false;
    assert_true(gain_from_paying() < -0.05);
}

static bool earns_fourth(int points) {
    zulus->points = points;
    roll_for_fourth(game);
    assert_int_equal(zulus->points, points);
    return game->fourth_earned;
}

TEST(d16_a_fourth_attack_needs_a_roll_within_the_unspent_points) {
    set_up();
    assert_mean((void)0, earns_fourth(0), 0);
    assert_mean((void)0, earns_fourth(3), 0.5);
    assert_mean((void)0, earns_fourth(6), 1);
    assert_mean(fresh_points(), earns_fourth(zulus->points), 49.0 / 54);
    assert_mean(fresh_points(), earns_fourth(zulus->points - 2), 20.0 / 27);
    p.indunas = 1;
    assert_mean(fresh_points(), earns_fourth(zulus->points), 7.0 / 12);
    p.indunas = 0;
    assert_near(play(100).given_win[ATTACKS], 3, 0);
    p.fourth_dice = (Dice){0};
    assert_near(play(100).given_win[ATTACKS], 4, 0);
}

TEST(d17_the_roll_may_come_after_the_third_turn) {
    set_up();
    for (p.fourth_roll = AFTER_ATTACK; p.fourth_roll <= AFTER_TURN; p.fourth_roll++) {
        fresh_attack(2);
        for (int turn = 1; turn <= 3; turn++) {
            assert_true(game->fourth_ahead);
            play_turn(game);
        }
        assert_int_equal(game->fourth_ahead, p.fourth_roll == AFTER_ATTACK);
    }
}

TEST(d18_d38_zulu_points_buy_extra_turns_and_snipers) {
    p.zulu_movement = STRAIGHT;
    p.zulu_spending = SPEND_AT_ONCE;
    p.melee.barricade = 12;
    set_up();
    activate_with_points(0, FIRST_UNIT_CHIT);
    offer_zulu_turn(game, 0);
    assert_true(metrics[ON_ZULU_TURNS] == 1 && zulus->lost == 2 * p.melee.frontage);
    zulus->points = 20;
    for (int i = 0; i < 20; i++)
        buy_sniper(game);
    assert_true(zulus->snipers[KRAAL] == 7 && zulus->sniper_count == 12 && zulus->points == 13);
}

TEST(d19_the_patient_can_be_carried_out) {
    set_up();
    british->points = 2;
    move_patient(game);
    gut_building(game, HOSPITAL_PARTY);
    assert_true(british->points == 0 && metrics[PATIENT_DIED] == 0);
}

TEST(d20_the_redoubt_takes_a_man_for_one_attack) {
    set_up();
    british->points = 2;
    start_redoubt(game);
    assert_true(british->points == 0 && british->strength == 31 &&
                room_in_redoubt(game, YARD) == 0);
    lull(game);
    assert_true(british->strength == 32 && room_in_redoubt(game, YARD) == 8);
}

TEST(d20_nobody_starts_a_redoubt_in_the_last_attack) {
    p.officer_dice = (Dice){0, 6, 20, ""};
    set_up();
    fresh_attack(2);
    assert_int_equal(metrics[ON_REDOUBT], 2);
    fresh_attack(3);
    assert_int_equal(metrics[ON_REDOUBT], 0);
}

TEST(d21_redeployment_answers_the_zulu_map) {
    p.british_spending = MOBILE;
    set_up();
    face_off(36);
    british->points = 3;
    offer_redeployment(game);
    assert_int_equal(british->defenders[KRAAL], 4);
    british->points = 4;
    offer_redeployment(game);
    assert_true(british->points == 0 && british->defenders[KRAAL] == 24);
}

TEST(d22_a_bought_barricade_covers_against_zulus_inside) {
    set_up();
    const Unit inside = {.place = YARD, .inside = true};
    assert_int_equal(cover_against(game, &inside), 0);
    british->points = 1;
    add_barricade(game, YARD);
    assert_true(british->points == 0 && cover_against(game, &inside) == p.melee.inner_barricade);
}

TEST(d23_a_section_moves_before_the_alarm_only_for_a_point) {
    set_up();
    activate_with_points(36, SECTION + 1);
    assert_int_equal(british->defenders[KRAAL], 4);
    activate_with_points(24, SECTION + 1);
    assert_true(british->defenders[KRAAL] == 8 && british->points == 9);
    p.british_spending = MOBILE;
    activate_with_points(36, SECTION + 1);
    assert_true(british->defenders[KRAAL] == 8 && british->points == 8);
}

TEST(d24_an_extra_british_turn_fires_independently) {
    p.melee.barricade = 12;
    set_up();
    assert_mean(activate_with_points(0, SECTION), metrics[ZULUS_SHOT], 4 * (4 + 3) / 6.0);
    assert_int_equal(british->points, 8);
}

TEST(d24_d38_any_group_may_have_one_extra_turn_on_any_british_chit) {
    p.british_movement = STATIC;
    set_up();
    assert_mean(activate_with_points(12, CHARD), metrics[ZULUS_SHOT], 4 * 3 / 6.0);
    assert_true(game->british_extras == BIT(SECTION) && british->points == 8);
    activate(game, BROMHEAD);
    activate(game, SECTION);
    assert_int_equal(british->points, 8);
    activate_with_points(12, SNIPERS_CHIT);
    assert_int_equal(british->points, 9);
}

TEST(d25_two_heroes_add_one_and_ignore_light_wounds) {
    p.wound.serious_on = p.wound.light_on = 1;
    p.hospital.wounded = p.storehouse.wounded = 0;
    p.section_size = 2;
    set_up();
    assert_mean((face_off(12), british->points = 9, make_heroes(game),
                 british->groups[SECTION] = (Group){.men[HERO] = 2, .size = 2, .place = KRAAL},
                 fire(game, SECTION, 0, true)),
                zulus->lost, 2 * 5 / 6.0);
    assert_true(british->heroes == 2 && british->points == 5 &&
                british->groups[SECTION + 1].men[HERO] == 1);
    wound(game, (Man){SECTION, HERO}, BY_SPEAR);
    assert_int_equal(british->groups[SECTION].men[HERO], 2);
}

static void hit_a_hero(void) {
    begin_game(game);
    add_men(british, SECTION, HERO, 1);
    wound(game, (Man){SECTION, HERO}, BY_SPEAR);
}

static void treat_a_hero(void) {
    begin_game(game);
    british->groups[SECTION].down[HERO] = 1;
    lull(game);
}

TEST(d25_a_hero_adds_one_to_his_rolls_for_wounds_and_treatment) {
    set_up();
    assert_mean(hit_a_hero(), metrics[CASUALTIES_A], 0);
    assert_mean(hit_a_hero(), british->groups[SECTION].men[HERO], 3 / 6.0);
    assert_mean(treat_a_hero(), metrics[DIED_IN_SURGERY], 0);
    assert_mean(treat_a_hero(), british->groups[SECTION].men[HERO], 5 / 6.0);
}

TEST(d25_only_an_enlisted_man_becomes_a_hero) {
    p.sections = p.section_size = 1;
    p.hospital = p.storehouse = (Party){0};
    set_up();
    british->points = 9;
    make_heroes(game);
    assert_true(british->heroes == 1 && british->groups[SECTION].men[HERO] == 1);
}

static void require_used(const Means *means, const int *uses, int count) {
    for (int i = 0; i < count; i++)
        require(means->mean[uses[i]] > 0.02, "%s is hardly used",
                rorkes_drift_2002_rules.metrics[uses[i]].name);
}

TEST(every_use_of_points_occurs_under_some_tactic) {
    Means usual = play(500);
    require_used(&usual,
                 (int[]){ON_RESOLVE, FOURTH_ATTACKS, ON_PATIENT, ON_REDOUBT, ON_BARRICADES,
                         ON_BRITISH_TURNS, ON_HEROES},
                 7);
    p.zulu_spending = SPEND_AT_ONCE;
    p.pay_for_first_attack = true;
    p.british_spending = MOBILE;
    p.stack_the_back = true;
    Means other = play(500);
    require_used(&other,
                 (int[]){ON_ACTIVATION, ON_FIRST_ATTACK, ON_ZULU_TURNS, ON_SNIPERS, ON_REDEPLOYING,
                         ON_EARLY_MOVES},
                 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(d1_later_attacks_bring_short_ammunition_night_and_fatigue),
        CASE(d2_the_british_deploy_blind_and_the_zulus_appear_as_mapped),
        CASE(d3_each_induna_rolls_for_points),
        CASE(d4_the_officers_roll_each_or_share_a_die),
        CASE(d5_points_are_kept_or_lapse),
        CASE(d6_every_chit_comes_once_in_a_random_order),
        CASE(d6_a_units_chit_stays_out_only_if_nothing_could_come_of_it),
        CASE(d7_a_chit_allows_every_action_or_one),
        CASE(d8_purchases_may_have_to_wait_for_a_commanders_chit),
        CASE(d9_a_turn_ends_with_fires_and_resolve),
        CASE(d10_d39_an_attack_ends_with_resolve_or_the_garrison_or_is_left_unfinished),
        CASE(d11_the_lull_brings_the_surgeon_and_spreads_fires),
        CASE(d12_points_raise_activation_and_pin_rolls),
        CASE(d13_points_raise_resolve_rolls),
        CASE(d14_points_may_have_to_be_paid_before_the_roll),
        CASE(d15_the_first_attack_strikes_the_back_unless_the_zulus_pay),
        CASE(d15_paying_helps_against_a_defender_who_stacks_the_back),
        CASE(d16_a_fourth_attack_needs_a_roll_within_the_unspent_points),
        CASE(d17_the_roll_may_come_after_the_third_turn),
        CASE(d18_d38_zulu_points_buy_extra_turns_and_snipers),
        CASE(d19_the_patient_can_be_carried_out),
        CASE(d20_the_redoubt_takes_a_man_for_one_attack),
        CASE(d20_nobody_starts_a_redoubt_in_the_last_attack),
        CASE(d21_redeployment_answers_the_zulu_map),
        CASE(d22_a_bought_barricade_covers_against_zulus_inside),
        CASE(d23_a_section_moves_before_the_alarm_only_for_a_point),
        CASE(d24_an_extra_british_turn_fires_independently),
        CASE(d24_d38_any_group_may_have_one_extra_turn_on_any_british_chit),
        CASE(d25_two_heroes_add_one_and_ignore_light_wounds),
        CASE(d25_a_hero_adds_one_to_his_rolls_for_wounds_and_treatment),
        CASE(d25_only_an_enlisted_man_becomes_a_hero),
        CASE(every_use_of_points_occurs_under_some_tactic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
