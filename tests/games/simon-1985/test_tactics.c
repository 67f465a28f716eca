// The players' choices, the author's remarks and the scenarios.
#include "games/simon-1985/table.h"
#include "support/random_settings.h"

#include <string.h>

static Order mushes_order(void) {
    take_stock();
    count_the_ready(game);
    return fresh_order(mushe);
}

TEST(a_measured_volley_is_the_fewest_rounds_that_reach_the_aim) {
    Tactics *tactics = &params->tactics[BRITISH];
    tactics->aim_for = 70;
    tactics->aim_at_charger = 100;
    tactics->long_range_rounds = 2;
    face_off(10);
    assert_int_equal(mushes_order().rounds, 3);
    osman->charging = true;
    assert_int_equal(mushes_order().rounds, 6);
    face_off(13);
    assert_int_equal(mushes_order().rounds, 2);
}

TEST(a_measured_volley_leaves_the_reserve_to_be_fired_singly) {
    params->tactics[BRITISH].aim_for = 100;
    params->tactics[BRITISH].reserve = 20;
    face_off(10);
    assert_int_equal(mushes_order().rounds, 6);
    mushe->record.rounds = 23;
    assert_int_equal(mushes_order().rounds, 3);
    mushe->record.rounds = 20;
    assert_int_equal(mushes_order().rounds, 1);
}

static int times_chosen(Attribute choice, int side, RecordCard record) {
    int times = 0;
    for (int i = 0; i < 1000; i++)
        times += choose_in_melee(&params->tactics[side], &record, true, &osman->luck[TO_CHOOSE]) ==
                 choice;
    return times;
}

TEST(a_far_weaker_attribute_is_never_used_in_melee) {
    for (int side = 0; side < BOTH_SIDES; side++) {
        RecordCard wrestler = {.points = {[STRENGTH] = 20, [STRIKE] = 5, [DEFEND] = 10}};
        RecordCard fencer = {.points = {[STRENGTH] = 5, [STRIKE] = 20, [DEFEND] = 10}};
        RecordCard wary = {.points = {[STRENGTH] = 9, [STRIKE] = 9, [DEFEND] = 25}};
        RecordCard even = {.points = {[STRENGTH] = 20, [STRIKE] = 20}};
        assert_int_equal(times_chosen(RUSH, side, wrestler), 1000);
        assert_int_equal(times_chosen(STRIKE, side, fencer), 1000);
        assert_int_equal(times_chosen(DEFEND, side, wary), 1000);
        assert_in_range(times_chosen(STRIKE, side, even), 100, 900);
    }
}

TEST(a_move_stops_short_of_an_enemy) {
    face_off(4);
    obey(game, mushe, (Order){MOVE, .goal = osman->at});
    assert_in_range(osman->at.y - mushe->at.y, TOUCHING + 1, BESIDE);
}

TEST(an_arrival_is_not_wanted_on_top_of_an_enemy) {
    put_man(game, mushe, (Point){18 * INCH, 12 * INCH - 1});
    begin_card(NATIVES);
    assert_false(is_within(nearest_enemy(&game->view, choose_spot(&game->view, 0770, &game->rng)),
                           TOUCHING));
}

TEST(a_man_deals_with_the_enemy_beside_him_before_anything_else) {
    put_man(game, mushe, at_inches(12, 12));
    bring_on(game, &osman[0], at_inches(12, 14)); // in the wood, and so the poorer target
    bring_on(game, &osman[1], at_inches(18, 12));
    osman[1].charging = true;
    Order order = mushes_order();
    assert_true(is_racing(&game->view));
    assert_true(order.kind == FIRE && order.enemy == 0);
    put_man(game, osman, at_inches(12, 13));
    order = mushes_order();
    assert_true(order.kind == CHARGE && order.enemy == 0);
}

static void hear_all(void *report, LineStyle style, const char *line) {
    (void)style;
    text_addf(report, "%s ", line + strspn(line, " "));
}

TEST(a_hit_that_takes_no_points_is_told_as_such) {
    aim_wounds_at(AGILITY, 0);
    Text report = {0};
    board_play(&board, 1, &(Narrator){hear_all, &report});
    int hits = 0;
    for (const char *at = text_string(&report); (at = strstr(at, " is hit")); at++) {
        if (strncmp(at - strlen("Nobody"), "Nobody", strlen("Nobody")) == 0)
            continue;
        const char *effect = strstr(at, ", but loses no points.");
        assert_true(effect && effect < strchr(at, '.'));
        hits++;
    }
    assert_true(hits > 0);
    text_free(&report);
}

TEST(over_four_in_five_british_wins_are_shut_outs_and_the_caveat_says_so) {
    int wins = 0, shut_outs = 0;
    for (int number = 1; number <= 3000; number++) {
        GameResult played = board_play(&board, number, NULL);
        wins += played.outcome == WIN_A;
        shut_outs += played.outcome == WIN_A && played.metrics[NEVER_PLACED] > 0;
    }
    require(5 * shut_outs > 4 * wins, "%d shut-outs in %d wins", shut_outs, wins);
    assert_non_null(strstr(settings.rules->caveats[1], "shut-outs"));
}

static int wins_for(int side) {
    int wins = 0;
    for (int number = 1; number <= 3000; number++)
        wins += board_play(&board, number, NULL).outcome == (side == BRITISH ? WIN_A : WIN_B);
    return wins;
}

static void require_no_gain(int side, int *tactic, int value) {
    int usual = wins_for(side), initial = *tactic;
    *tactic = value;
    int gain = wins_for(side) - usual;
    *tactic = initial;
    require(gain < 90, "side %d wins %d more games with %d for %d", side, gain, value, initial);
}

TEST(no_side_gains_three_points_by_spending_rounds_otherwise) {
    for (int side = 0; side < BOTH_SIDES; side++)
        for (int aim = 20; aim <= 100; aim += 40)
            require_no_gain(side, &params->tactics[side].aim_for, aim);
    params->rounds[BRITISH] = 20;
    require_no_gain(BRITISH, &params->tactics[BRITISH].rounds, ROUNDS_SINGLE);
}

TEST(the_best_target_is_a_charger_and_then_a_man_in_the_open) {
    params->entry = ENTRY_STAND;
    bring_on(game, &osman[0], at_inches(14, 15));
    bring_on(game, &osman[1], at_inches(18, 20));
    bring_on(game, &osman[2], at_inches(34, 20));
    assert_int_equal(mushes_order().enemy, 1);
    osman[2].charging = true;
    assert_int_equal(mushes_order().enemy, 2);
    params->tactics[BRITISH].target = TARGET_NEAREST;
    assert_int_equal(mushes_order().enemy, 0);
}

TEST(a_low_card_is_thrown_away_when_nobody_can_use_a_high_one) {
    face_off(10);
    memcpy(game->forces[BRITISH].deck.hand, (uint8_t[]){2, 3, 1}, 3);
    assert_int_equal(choose_card(game), 1);
    mushe->fights = 1;
    assert_int_equal(choose_card(game), 2);
}

TEST(a_man_out_of_rounds_waits_until_enough_will_charge_with_him) {
    params->entry = ENTRY_STAND;
    params->tactics[BRITISH].charge_together = 40;
    bring_on(game, osman, at_inches(18, 4));
    mushe->record.rounds = 0;
    assert_int_not_equal(mushes_order().kind, CHARGE);
    mushe[1].record.rounds = 0;
    assert_int_equal(mushes_order().kind, CHARGE);
}

TEST(an_ambush_is_laid_in_cover_that_is_near_enough) {
    begin_card(NATIVES);
    params->ambush_range = 36;
    assert_true(in_cover(&game->tables.field, choose_spot(&game->view, 0770, &game->rng)));
    params->ambush_range = 4;
    assert_int_equal(choose_spot(&game->view, 0770, &game->rng).y, 12 * INCH);
}

static int close_arrivals(int entry) {
    int total = 0;
    params->entry = entry;
    for (int number = 1; number <= 2000; number++)
        total += board_play(&board, number, NULL).metrics[CLOSE_ARRIVALS];
    return total;
}

TEST(spreading_out_cuts_arrivals_at_close_range_by_a_quarter_or_more) {
    for (int placement = PLACE_AMBUSH; placement <= PLACE_NEAREST; placement++) {
        params->placement = placement;
        assert_true(4 * close_arrivals(ENTRY_SPREAD) < 3 * close_arrivals(ENTRY_BUNCH));
    }
}

static bool mushe_throttles_two(void) {
    params->men[BRITISH] = 1;
    params->men[NATIVES] = 2;
    restart();
    bring_on(game, &osman[0], at_inches(12, 18));
    bring_on(game, &osman[1], at_inches(24, 29));
    // The fewest hits that can leave every other attribute lower.
    for (int hits = 0; hits < 4 && !mushe->out; hits++)
        wound(game, mushe, BY_FIRE);
    const int *points = mushe->record.points;
    if (points[STRENGTH] < 20 || points[STRIKE] != 5 || points[AGILITY] == 16 ||
        points[DEFEND] == 25)
        return false;
    osman->record.points[STRENGTH] = 11;
    osman[0].record.rounds = osman[1].record.rounds = 0;
    take_stock();
    for (int card = 0; card < 80 && outcome_so_far(game) == UNFINISHED; card++)
        play_card(game, card % BOTH_SIDES);
    return result.metrics[MEN_OUT + BY_MELEE * BOTH_SIDES + NATIVES] == 2 && !mushe->out &&
           result.metrics[STRIKE_RUSH] + result.metrics[RUSH_RUSH] > 0;
}

TEST(mushes_run_is_possible) {
    int tries = 0;
    while (!mushe_throttles_two())
        assert_true(++tries < 2000000);
}

TEST(men_placed_in_contact_begin_in_melee) {
    params->named[0].placed = params->named[1].placed = true;
    params->named[0].y = 17;
    restart();
    assert_int_equal(mushe->fights, 1);
    params->named[0].y = 16;
    restart();
    assert_int_equal(mushe->fights, 0);
}

TEST(under_one_game_in_a_hundred_is_unfinished_in_every_scenario) {
    for (int i = 0; i < starting_point_count(settings.rules); i++) {
        Settings scenario = starting_point(settings.rules, i);
        Board other;
        board_set_up(&other, &scenario);
        int unfinished = 0;
        for (int number = 1; number <= 3000; number++)
            unfinished += board_play(&other, number, NULL).outcome == UNFINISHED;
        require(unfinished < 30, "%d unfinished: %s", unfinished, settings_in_words(&scenario));
        board_put_away(&other);
        settings_free(&scenario);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(a_measured_volley_is_the_fewest_rounds_that_reach_the_aim),
        ON_TABLE(a_measured_volley_leaves_the_reserve_to_be_fired_singly),
        ON_TABLE(a_far_weaker_attribute_is_never_used_in_melee),
        ON_TABLE(a_move_stops_short_of_an_enemy),
        ON_TABLE(an_arrival_is_not_wanted_on_top_of_an_enemy),
        ON_TABLE(a_man_deals_with_the_enemy_beside_him_before_anything_else),
        ON_TABLE(a_hit_that_takes_no_points_is_told_as_such),
        ON_TABLE(over_four_in_five_british_wins_are_shut_outs_and_the_caveat_says_so),
        ON_TABLE(no_side_gains_three_points_by_spending_rounds_otherwise),
        ON_TABLE(the_best_target_is_a_charger_and_then_a_man_in_the_open),
        ON_TABLE(a_low_card_is_thrown_away_when_nobody_can_use_a_high_one),
        ON_TABLE(a_man_out_of_rounds_waits_until_enough_will_charge_with_him),
        ON_TABLE(an_ambush_is_laid_in_cover_that_is_near_enough),
        ON_TABLE(spreading_out_cuts_arrivals_at_close_range_by_a_quarter_or_more),
        ON_TABLE(mushes_run_is_possible),
        ON_TABLE(men_placed_in_contact_begin_in_melee),
        ON_TABLE(under_one_game_in_a_hundred_is_unfinished_in_every_scenario),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
