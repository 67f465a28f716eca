// The charge, melee and falling.
#include "games/simon-1985/table.h"

// Mushe has 20, 16, 25 and 25, and Osman 23, 18, 15 and 15.
static void grapple(void) {
    face_off(1);
    game->bouts[game->bout_count++] = (Bout){mushe, osman, false};
    close_bout(game, game->bouts);
}

static void round_of(Attribute mushes, Attribute osmans) {
    grapple();
    fight(game, (Fighter){mushe, mushes}, (Fighter){osman, osmans});
}

static bool wounded(const Man *man) {
    int lost = 0;
    for (int i = 0; i < ATTRIBUTES; i++)
        lost += result.metrics[POINTS_LOST + i * BOTH_SIDES + man->side];
    return lost > 0;
}

static bool has_jumped(const Man *man) {
    return man->fights == 0 && man->at.y == (man == mushe ? 0 : 7 * INCH);
}

static double chance_to_beat(int points, int against) {
    int wins = 0;
    for (int die = 1; die <= 10; die++)
        for (int other = 1; other <= 10; other++)
            wins += points * die > against * other;
    return wins / 100.0;
}

// Osman charges Mushe, who meets him on the next card.
static void charge(void) {
    params->tactics[NATIVES].action = ACTION_CHARGER;
    face_off(5);
    begin_card(NATIVES);
    play_increments(game, 3);
    begin_card(BRITISH);
}

static void meet_charge(void) {
    charge();
    closing_fire(game, 1);
    charge_home(game);
}

TEST(s20_a_charger_halts_short_is_shot_at_tests_and_closes) {
    aim_wounds_at(STRENGTH, 3);
    params->tactics[BRITISH].rounds = ROUNDS_TEN;
    charge();
    assert_true(osman->charging && osman->at.y == 3 * INCH && !wounded(osman) && !mushe->fights);
    assert_share(0.8, meet_charge(), mushe->fights == 1);
    assert_share(0.2, meet_charge(), osman->out && result.metrics[CHARGES_STOPPED] == 1);
}

TEST(s21_closing_fire_is_a_volley_or_a_strike_test) {
    params->tactics[BRITISH].rounds = ROUNDS_SINGLE;
    assert_share(0.59, meet_charge(), wounded(osman));
    charge();
    play_increments(game, 1);
    assert_int_equal(mushe->record.rounds, 49); // it was his only increment
    params->closing_fire = CLOSING_STRIKE_TEST;
    params->named[0].points[STRIKE] = 10;
    assert_share(0.4, meet_charge(), wounded(osman) && mushe->record.rounds == 50);
}

TEST(s15_closing_fire_is_at_the_true_range_of_a_charger_who_began_nearer) {
    params->tactics[BRITISH].rounds = ROUNDS_SINGLE;
    params->charge_gap = 20; // he is 5" away
    assert_share(0.55, meet_charge(), result.metrics[HITS + BRITISH]);
}

TEST(s22_the_charge_test_is_always_taken_or_only_if_hit) {
    params->rounds[BRITISH] = 0;
    assert_share(0.08, meet_charge(), osman->out);
    params->charge_test = TEST_IF_HIT;
    assert_share(0, meet_charge(), osman->out);
    params->rounds[BRITISH] = 1;
    aim_wounds_at(AGILITY, 1);
    assert_share(0.59 * 0.08, meet_charge(), osman->out);
}

TEST(s23_s28_four_choices_make_ten_pairings) {
    params->tactics[BRITISH].melee = params->tactics[NATIVES].melee = MELEE_RANDOM;
    const int like[] = {STRIKE_STRIKE, RUSH_RUSH, JUMP_JUMP, DEFEND_DEFEND};
    const int unlike[] = {STRIKE_RUSH, STRIKE_JUMP, STRIKE_DEFEND,
                          RUSH_JUMP,   RUSH_DEFEND, JUMP_DEFEND};
    for (int i = 0; i < COUNT_OF(like); i++)
        assert_share(1.0 / 16, grapple(), melee_round(game), result.metrics[like[i]]);
    for (int i = 0; i < COUNT_OF(unlike); i++)
        assert_share(2.0 / 16, grapple(), melee_round(game), result.metrics[unlike[i]]);
}

TEST(s24_rush_against_rush) {
    assert_share(21.0 / 50, round_of(RUSH, RUSH), wounded(osman));
    assert_share(29.0 / 50, round_of(RUSH, RUSH), wounded(mushe));
    params->named[1].points[STRENGTH] = 11;
    assert_share(0.75, round_of(RUSH, RUSH), wounded(osman));
    assert_share(1, round_of(RUSH, RUSH), wounded(mushe) != wounded(osman));
}

TEST(s25_strike_against_jump) {
    params->named[1].points[AGILITY] = 15;
    assert_share(0.71, round_of(STRIKE, JUMP), wounded(osman));
    assert_share(0.27, round_of(STRIKE, JUMP), has_jumped(osman));
    assert_share(0.02, round_of(STRIKE, JUMP), !wounded(osman) && !has_jumped(osman));
}

TEST(s26_strike_against_rush) {
    for (int strike = 5; strike <= 25; strike += 10) {
        params->named[0].points[STRIKE] = strike;
        assert_share(strike / 25.0, round_of(STRIKE, RUSH), wounded(osman));
    }
    params->fall_check = CHECK_AS_PRINTED;
    aim_wounds_at(STRENGTH, 3);
    assert_share(0.8 * 0.8, round_of(STRIKE, RUSH), wounded(mushe));
    assert_share(0.8 * 0.8 * 0.32, round_of(STRIKE, RUSH), mushe->out);
    params->wound_dice = (Dice){1, 10, 0, ""};
    assert_share(0.7, round_of(STRIKE, RUSH), !osman->out);
    params->named[1].points[STRENGTH] = 11;
    assert_share(11.0 / 50, round_of(STRIKE, RUSH), !osman->out);
}

TEST(s27_a_missed_strike_lets_the_rusher_in_or_ends_the_round) {
    params->named[0].points[STRIKE] = 0;
    aim_wounds_at(AGILITY, 1);
    assert_share(0.92, round_of(STRIKE, RUSH), wounded(mushe));
    params->missed_strike = ROUND_ENDS;
    assert_share(0, round_of(STRIKE, RUSH), wounded(mushe));
}

TEST(s29_the_other_seven_pairings) {
    assert_share(chance_to_beat(25, 15), round_of(STRIKE, STRIKE), wounded(osman));
    assert_share(chance_to_beat(15, 25), round_of(STRIKE, STRIKE), wounded(mushe));
    assert_share(chance_to_beat(15, 25), round_of(DEFEND, STRIKE), wounded(mushe));
    assert_share(0, round_of(DEFEND, STRIKE), wounded(osman));
    assert_share(chance_to_beat(23, 25), round_of(DEFEND, RUSH), wounded(mushe));
    assert_share(chance_to_beat(25, 23), round_of(DEFEND, RUSH), wounded(osman));
    assert_share(chance_to_beat(23, 16), round_of(JUMP, RUSH), wounded(mushe));
    assert_share(chance_to_beat(16, 23), round_of(JUMP, RUSH), has_jumped(mushe));
    assert_share(1, round_of(JUMP, JUMP), has_jumped(mushe) && has_jumped(osman));
    assert_share(1, round_of(DEFEND, JUMP), !has_jumped(mushe) && has_jumped(osman));
    assert_share(0, round_of(DEFEND, DEFEND), wounded(mushe) || wounded(osman) || !mushe->fights);
}

TEST(s30_which_wounds_may_fell_a_man) {
    aim_wounds_at(AGILITY, 1);
    for (int reading = CHECK_CLOSE_COMBAT; reading <= CHECK_EVERY_WOUND; reading++) {
        params->fall_check = reading;
        assert_share(reading == CHECK_AS_PRINTED ? 0 : 0.58 * 0.2, round_of(RUSH, RUSH),
                     mushe->out);
        assert_share(reading == CHECK_EVERY_WOUND ? 0.08 : 0, face_off(5), shoot(mushe, osman, 10),
                     osman->out);
    }
}

TEST(s31_a_man_knocked_down_loses_his_next_card_and_only_defends) {
    params->fall_effect = FALLEN_KNOCKED_DOWN;
    params->test_factor = 0;
    meet_charge();
    assert_true(!osman->out && !osman->charging && !osman->fights);
    assert_int_equal(fighter_of(game, osman, mushe).choice, DEFEND);
    begin_card(NATIVES);
    play_increments(game, 3);
    assert_false(osman->charging);
    play_increments(game, 1);
    assert_true(osman->charging);
}

TEST(s32_each_pair_fights_in_every_increment_and_nobody_fires_in_or_out) {
    aim_wounds_at(AGILITY, 0);
    params->test_factor = PERCENT;
    params->tactics[BRITISH].melee = params->tactics[NATIVES].melee = MELEE_BEST_ATTRIBUTE;
    params->men[BRITISH] = params->men[NATIVES] = 2;
    params->entry = ENTRY_STAND;
    restart();
    osman[1].record = osman->record;
    for (int i = 0; i < 2; i++) {
        bring_on(game, &osman[i], mushe->at);
        game->bouts[game->bout_count++] = (Bout){&osman[i], mushe, false};
        close_bout(game, &game->bouts[i]);
    }
    for (int side = 0; side < BOTH_SIDES; side++) {
        begin_card(side);
        play_increments(game, 2 + side);
    }
    assert_int_equal(result.metrics[STRIKE_RUSH], 10);
    assert_int_equal(result.metrics[VOLLEYS + BRITISH] + result.metrics[VOLLEYS + NATIVES], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(s20_a_charger_halts_short_is_shot_at_tests_and_closes),
        ON_TABLE(s21_closing_fire_is_a_volley_or_a_strike_test),
        ON_TABLE(s15_closing_fire_is_at_the_true_range_of_a_charger_who_began_nearer),
        ON_TABLE(s22_the_charge_test_is_always_taken_or_only_if_hit),
        ON_TABLE(s23_s28_four_choices_make_ten_pairings),
        ON_TABLE(s24_rush_against_rush),
        ON_TABLE(s25_strike_against_jump),
        ON_TABLE(s26_strike_against_rush),
        ON_TABLE(s27_a_missed_strike_lets_the_rusher_in_or_ends_the_round),
        ON_TABLE(s29_the_other_seven_pairings),
        ON_TABLE(s30_which_wounds_may_fell_a_man),
        ON_TABLE(s31_a_man_knocked_down_loses_his_next_card_and_only_defends),
        ON_TABLE(s32_each_pair_fights_in_every_increment_and_nobody_fires_in_or_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
