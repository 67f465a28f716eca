// The order of a man's decisions, and the play that it must not lead to.
#include "games/simon-1985/table.h"

static Order order_of(const Man *man) {
    begin_card(man->side);
    count_the_ready(game);
    return fresh_order(man);
}

static bool makes_for(Order order, const Cover *cover) {
    return order.kind == MOVE && square_between(order.goal, at_inches(cover->x, cover->y)) == 0;
}

// Osman, who would rather fire than charge, is at (20, 10), and Mushe so far west of him.
static void duel_at(int range) {
    params->men[BRITISH] = params->men[NATIVES] = 1;
    params->named[1].points[STRENGTH] = 20;
    params->named[1].points[STRIKE] = 16;
    lay_table_again();
    put_man(game, mushe, at_inches(20 - range, 10));
    bring_on(game, osman, at_inches(20, 10));
}

TEST(a_man_makes_for_cover_at_every_range_from_which_it_leaves_him_a_shot) {
    params->cover[0] = (Cover){"wood", 28, 10, 5};
    params->cover_count = 1;
    for (int range = 3; range <= 20; range++) {
        duel_at(range);
        require(makes_for(order_of(osman), params->cover), "not at %d inches", range);
    }
    // His one round has 26 less the range, and he would halt 4" further off.
    params->tactics[NATIVES].rounds = ROUNDS_SINGLE;
    params->tactics[NATIVES].fire_at = 15;
    for (int range = 3; range <= 11; range++) {
        duel_at(range);
        assert_int_equal(order_of(osman).kind, range <= 7 ? MOVE : FIRE);
    }
}

TEST(he_takes_the_nearest_rim_of_all_the_cover_that_he_could_fire_from) {
    params->cover[0] = (Cover){"rock", 20, 17, 1};
    params->cover[1] = (Cover){"wood", 32, 10, 9};
    duel_at(8);
    assert_true(makes_for(order_of(osman), &params->cover[1]));
    params->tactics[NATIVES].rounds = ROUNDS_SINGLE;
    params->tactics[NATIVES].fire_at = 15;
    params->cover[0] = (Cover){"rock", 12, 17, 2};
    duel_at(8);
    assert_true(makes_for(order_of(osman), &params->cover[0]));
}

static Point anywhere(void) {
    return random_open_spot(&game->tables.field, game->tables.field.all_areas, &game->rng);
}

// Osman alone against the patrol, on ground and with tactics drawn at random.
static void scatter_men_and_cover(void) {
    Rng rng = game->rng;
    for (int i = 0; i < params->cover_count; i++)
        params->cover[i] =
            (Cover){"wood", rng_below(&rng, 37), rng_below(&rng, 37), 1 + rng_below(&rng, 8)};
    params->tactics[NATIVES].fire_at = 1 + rng_below(&rng, 60);
    params->tactics[NATIVES].rounds = rng_below(&rng, ROUNDS_TEN + 1);
    params->move = 1 + rng_below(&rng, 8);
    lay_table_again();
    game->rng = rng;
    for (int i = 0; i < params->men[BRITISH]; i++)
        put_man(game, &mushe[i], anywhere());
    bring_on(game, osman, anywhere());
}

// It takes a shot that is lost or gained by an eighth of an inch, or other cover in his way.
TEST(under_one_man_in_a_thousand_walks_to_and_fro_before_enemies_who_stand_still) {
    params->men[BRITISH] = params->cover_count = 3;
    params->named[1].points[STRIKE] = 20;
    int still_walking = 0;
    for (int trial = 0; trial < 3000; trial++) {
        scatter_men_and_cover();
        for (int moves = 0; moves < 150 && order_of(osman).kind == MOVE; moves++)
            obey(game, osman, order_of(osman));
        still_walking += order_of(osman).kind == MOVE;
    }
    assert_in_range(still_walking, 0, 2);
}

TEST(a_man_joins_a_melee_beside_him_unless_a_free_enemy_is_there_too) {
    params->men[NATIVES] = 2;
    params->named[1].placed = true;
    params->named[1].y = 1;
    lay_table_again();
    assert_int_equal(mushe->fights, 1);
    osman[1].record = (RecordCard){{20, 20, 20, 20}, 50};
    bring_on(game, &osman[1], at_inches(20, 0));
    Order order = order_of(&osman[1]);
    assert_true(order.kind == CHARGE && order.enemy == mushe->number);
    put_man(game, &mushe[1], at_inches(22, 0));
    order = order_of(&osman[1]);
    assert_true(order.kind == FIRE && order.enemy == mushe[1].number);
}

TEST(a_patrol_that_stands_does_not_walk_off_to_wait_in_cover) {
    params->entry = ENTRY_STAND;
    params->tactics[BRITISH].seek_cover = 36;
    bring_on(game, osman, at_inches(18, 30));
    mushe->record.rounds = 0;
    assert_int_equal(order_of(mushe).kind, HOLD);
}

TEST(the_slowest_man_can_still_charge) {
    params->move = 1;
    params->charge_gap = 0;
    params->tactics[BRITISH].action = ACTION_CHARGER;
    face_off(4);
    begin_card(BRITISH);
    play_increments(game, 10);
    assert_true(mushe->charging);
}

static Mask areas_with_a_soldier(void) {
    const Force *british = &game->forces[BRITISH];
    Mask areas = 0;
    for (int i = 0; i < british->count; i++)
        add_to(&areas, area_at(&game->tables.field, british->in_action[i]->at));
    return areas;
}

TEST(while_occupied_no_area_is_given_up_and_nine_men_close_all_nine) {
    params->area_denial = DENIED_WHILE_OCCUPIED;
    for (int entry = ENTRY_SPREAD; entry <= ENTRY_BUNCH; entry++)
        for (int men = 1; men <= 12; men++) {
            params->entry = entry;
            params->men[BRITISH] = men;
            lay_table_again();
            for (int increment = 0; increment < 30; increment++) {
                Mask held = areas_with_a_soldier();
                begin_card(BRITISH);
                play_increments(game, 1);
                require(!without(held, areas_with_a_soldier()), "%d men gave up an area", men);
            }
            assert_int_equal(outcome_so_far(game), men >= 9 ? WIN_A : UNFINISHED);
        }
}

TEST(while_occupied_a_man_fires_from_his_area_until_all_have_arrived) {
    params->area_denial = DENIED_WHILE_OCCUPIED;
    params->men[NATIVES] = 2;
    params->tactics[BRITISH].seek_cover = 36;
    restart();
    bring_on(game, &osman[0], at_inches(18, 14));
    assert_int_equal(order_of(mushe).kind, FIRE);
    bring_on(game, &osman[1], at_inches(18, 14));
    assert_true(makes_for(order_of(mushe), params->cover));
}

TEST(while_occupied_the_open_areas_are_those_without_a_soldier) {
    params->area_denial = DENIED_WHILE_OCCUPIED;
    for (int games = 0; games < 100; games++, restart())
        for (int card = 0; card < 40 && outcome_so_far(game) == UNFINISHED; card++) {
            play_card(game, card % BOTH_SIDES);
            assert_int_equal(open_areas(game), without(0777, areas_with_a_soldier()));
        }
}

TEST(a_racing_soldier_holds_his_area_against_an_enemy_within_hold_range) {
    for (int range = 2; range <= 8; range++)
        for (params->hold_range = 1; params->hold_range <= 8; params->hold_range++) {
            restart();
            bring_on(game, osman, at_inches(18, range));
            assert_int_equal(order_of(mushe).kind, range <= params->hold_range ? FIRE : MOVE);
        }
    mushe->record.rounds = 0;
    Order order = order_of(mushe);
    assert_true(order.kind == MOVE && order.goal.x == 18 * INCH && order.goal.y == 12 * INCH);
}

TEST(he_runs_past_nobody_who_touches_him_nor_once_the_race_is_over) {
    params->hold_range = 1;
    bring_on(game, osman, at_inches(18, 1));
    assert_int_equal(order_of(mushe).kind, CHARGE);
    face_off(2);
    assert_int_equal(order_of(mushe).kind, FIRE);
}

static bool heads_off(const Man *man, const Man *soldier) {
    Order order = order_of(man);
    return order.kind == MOVE && square_between(order.goal, soldier->at) == 0;
}

TEST(a_man_heads_off_the_soldier_nearest_to_an_open_area_while_friends_have_yet_to_appear) {
    params->men[BRITISH] = params->men[NATIVES] = 2;
    params->areas_across = 1;
    params->named[1].points[STRIKE] = 25;
    lay_table_again();
    Man *runner = &mushe[1];
    put_man(game, mushe, at_inches(30, 1));
    put_man(game, runner, at_inches(30, 11));
    bring_on(game, osman, at_inches(30, 4));
    params->contest_range = 6;
    assert_false(heads_off(osman, runner) || heads_off(osman, mushe));
    params->contest_range = 7;
    assert_true(heads_off(osman, runner));
    runner->fights = 1;
    assert_true(heads_off(osman, mushe));
    runner->fights = 0;
    bring_on(game, &osman[1], at_inches(2, 34));
    assert_false(heads_off(osman, runner));
}

static void place_in_contact(int row, int x, const int *points) {
    NamedMan *man = &params->named[row];
    man->placed = true;
    man->x = x;
    man->y = 18;
    for (int i = 0; i < ATTRIBUTES; i++)
        man->points[i] = points[i];
}

TEST(no_two_men_guard_against_each_other_to_the_turn_limit) {
    // Those who would defend, jump, or strike too feebly to beat any parry.
    const int records[][ATTRIBUTES] = {{5, 0, 5, 25}, {5, 25, 5, 0}, {1, 0, 2, 0}};
    params->men[BRITISH] = params->men[NATIVES] = 1;
    params->rounds[BRITISH] = params->rounds[NATIVES] = 0;
    params->charge_test = TEST_IF_HIT;
    for (int melee = MELEE_WEIGHTED; melee <= MELEE_BEST_ATTRIBUTE; melee++)
        for (int his = 0; his < COUNT_OF(records); his++)
            for (int others = 0; others < COUNT_OF(records); others++) {
                params->tactics[BRITISH].melee = params->tactics[NATIVES].melee = melee;
                place_in_contact(0, 17, records[his]);
                place_in_contact(1, 18, records[others]);
                for (int number = 1; number <= 20; number++)
                    require(board_play(&board, number, NULL).outcome != UNFINISHED,
                            "record %d against %d", his, others);
            }
}

TEST(nobody_guards_against_a_man_who_is_down) {
    params->men[BRITISH] = params->men[NATIVES] = 1;
    place_in_contact(0, 17, (int[]){5, 0, 10, 25});
    place_in_contact(1, 18, (int[]){20, 20, 20, 20});
    restart();
    osman->down = 1;
    melee_round(game);
    assert_int_equal(result.metrics[STRIKE_DEFEND], 1);
}

TEST(every_man_placed_in_contact_begins_in_melee) {
    params->named[params->named_count++] = (NamedMan){.name = "Third", .side = BRITISH};
    for (int row = 0; row < 3; row++)
        place_in_contact(row, (int[]){17, 18, 19}[row], (int[]){20, 20, 20, 20});
    restart();
    assert_true(mushe[0].fights == 1 && mushe[1].fights == 1 && osman->fights == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(a_man_makes_for_cover_at_every_range_from_which_it_leaves_him_a_shot),
        ON_TABLE(he_takes_the_nearest_rim_of_all_the_cover_that_he_could_fire_from),
        ON_TABLE(under_one_man_in_a_thousand_walks_to_and_fro_before_enemies_who_stand_still),
        ON_TABLE(a_man_joins_a_melee_beside_him_unless_a_free_enemy_is_there_too),
        ON_TABLE(a_patrol_that_stands_does_not_walk_off_to_wait_in_cover),
        ON_TABLE(the_slowest_man_can_still_charge),
        ON_TABLE(while_occupied_no_area_is_given_up_and_nine_men_close_all_nine),
        ON_TABLE(while_occupied_a_man_fires_from_his_area_until_all_have_arrived),
        ON_TABLE(while_occupied_the_open_areas_are_those_without_a_soldier),
        ON_TABLE(a_racing_soldier_holds_his_area_against_an_enemy_within_hold_range),
        ON_TABLE(he_runs_past_nobody_who_touches_him_nor_once_the_race_is_over),
        ON_TABLE(
            a_man_heads_off_the_soldier_nearest_to_an_open_area_while_friends_have_yet_to_appear),
        ON_TABLE(no_two_men_guard_against_each_other_to_the_turn_limit),
        ON_TABLE(nobody_guards_against_a_man_who_is_down),
        ON_TABLE(every_man_placed_in_contact_begins_in_melee),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
