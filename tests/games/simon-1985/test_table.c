// The men, the cards, the ground, arrivals and fire.
#include "games/simon-1985/table.h"

#include <string.h>

TEST(s1_s3_five_meet_ten_and_two_are_named) {
    assert_int_equal(game->forces[BRITISH].count, 5);
    assert_int_equal(game->forces[NATIVES].waiting, 10);
    assert_memory_equal(mushe->record.points, ((int[]){20, 16, 25, 25}), sizeof(int[4]));
    assert_memory_equal(osman->record.points, ((int[]){23, 18, 15, 15}), sizeof(int[4]));
}

TEST(s2_s4_attributes_are_drawn_evenly_but_british_weaponry_is_25) {
    for (int i = 0; i < ATTRIBUTES; i++) {
        assert_share(1.0 / 11, restart(), osman[1].record.points[i] == (i % 2 ? 15 : 25));
        assert_share(i < STRIKE ? 1.0 / 11 : 1, restart(), mushe[1].record.points[i] == 25);
    }
    assert_share(0, restart(), abs(osman[9].record.points[STRENGTH] - 20) > 5);
}

TEST(s5_the_view_is_the_same_whatever_the_enemy_records_hold) {
    face_off(10);
    Order before = fresh_order(mushe);
    Figure seen = game->view.enemies->figures[0];
    osman->record = (RecordCard){{1, 1, 1, 1}, 0};
    take_stock();
    Order after = fresh_order(mushe);
    assert_memory_equal(&before, &after, sizeof before);
    assert_int_equal(game->view.enemies->figures[0].posture, seen.posture);
}

static int best_in_hand(const Deck *deck) {
    return deck->hand[place_of_card(deck->hand, params->hand, true)];
}

TEST(s6_an_opening_hand_holds_a_three) {
    assert_share(109.0 / 165, restart(), best_in_hand(&game->forces[BRITISH].deck) == 3);
}

TEST(s6_s7_the_whole_pile_is_drawn_before_the_discards_return) {
    for (int trial = 0; trial < 100; trial++) {
        restart();
        Deck *deck = &game->forces[NATIVES].deck;
        int seen[4] = {0};
        for (int i = 0; i < 8; i++)
            seen[play_from_hand(deck, i % 3)]++;
        for (int i = 0; i < 3; i++)
            seen[deck->hand[i]]++;
        assert_memory_equal(seen, ((int[]){0, 3, 5, 3}), sizeof seen);
        play_from_hand(deck, 0);
        assert_int_equal(deck->pile, 8);
    }
}

static void hear_cards(void *cards, LineStyle style, const char *line) {
    (void)style;
    if (strstr(line, " play a "))
        text_add_char(cards, strstr(line, "British") ? 'B' : 'n');
}

TEST(s7_the_sides_play_in_turn) {
    Text cards = {0};
    params->max_turns = 2;
    board_play(&board, 1, &(Narrator){hear_cards, &cards});
    params->first_card = NATIVES;
    board_play(&board, 1, &(Narrator){hear_cards, &cards});
    assert_string_equal(text_string(&cards), "BnBnnBnB");
    text_free(&cards);
}

TEST(s8_s14_a_three_gives_twelve_inches_or_thirty_rounds) {
    params->tactics[BRITISH].action = ACTION_CHARGER;
    params->tactics[BRITISH].rounds = ROUNDS_TEN;
    face_off(30);
    play_increments(game, 3);
    assert_int_equal(mushe->at.y, 14 * INCH);

    params->tactics[BRITISH].action = ACTION_SHOOTER;
    aim_wounds_at(AGILITY, 1);
    face_off(30);
    play_increments(game, 3);
    assert_int_equal(mushe->record.rounds, 20);
    mushe->record.rounds = 3;
    play_increments(game, 2);
    assert_int_equal(result.metrics[ROUNDS_SPENT], 33);
    assert_int_equal(result.metrics[OUT_OF_ROUNDS], 1);
    assert_int_equal(mushe->at.y, 6 * INCH);
}

TEST(s9_the_british_enter_from_the_north) {
    for (int i = 0; i < 5; i++)
        assert_int_equal(mushe[i].at.y, 0);
    assert_int_equal(game->reached, 07);
    params->entry = ENTRY_BUNCH;
    restart();
    assert_int_equal(game->reached, 02);
}

static bool all_arrive_within(int turns) {
    restart();
    begin_card(NATIVES);
    for (int turn = 0; turn < turns; turn++)
        arrive(game);
    return game->forces[NATIVES].count == 10;
}

TEST(s10_a_d6_of_men_arrive_each_turn) {
    assert_share(1.0 / 6, all_arrive_within(2));
    assert_share(5.0 / 8, all_arrive_within(3));
}

TEST(s11_an_area_is_closed_for_good_or_while_occupied) {
    game->turn = 3;
    put_man(game, mushe, at_inches(12, 12));
    put_man(game, mushe, at_inches(36, 36));
    assert_int_equal(open_areas(game), 0350);
    assert_int_equal(result.metrics[AREA_CLOSED + 4], 3);
    params->area_denial = DENIED_WHILE_OCCUPIED;
    assert_int_equal(open_areas(game), 0372);
}

TEST(s11_men_who_are_shut_out_lose) {
    assert_int_equal(outcome_so_far(game), UNFINISHED);
    game->reached = 0777;
    begin_card(NATIVES);
    arrive(game);
    assert_int_equal(outcome_so_far(game), WIN_A);
}

static Point scattered(void) {
    Point at = landing_place(game, at_inches(50, 50), game->tables.field.all_areas,
                             &osman->luck[TO_COME_ON]);
    return (Point){at.x - 50 * INCH, at.y - 50 * INCH};
}

static bool is_north_north_east(Point to) {
    return to.x > 0 && to.y < 0 && to.x * 1000 < -to.y * 414;
}

TEST(s12_s13_men_scatter_2d10_in_any_direction) {
    params->width = params->depth = 100;
    lay_table_again();
    assert_share(0.3, within(scattered(), (Point){0, 0}, 0));
    assert_share(0.147, !within(scattered(), (Point){0, 0}, 29 * INCH / 2));
    params->scatter = (Dice){0, 2, 40, ""};
    assert_share(0.7 / 16, is_north_north_east(scattered()));
}

TEST(s13_nobody_lands_in_a_closed_area_and_arrivals_may_act) {
    assert_share(1, area_at(&game->tables.field, landing_place(game, at_inches(25, 25), 0400,
                                                               &osman->luck[TO_COME_ON])) == 8);
    params->scatter = (Dice){0, 2, 100, ""};
    assert_share(1, landing_place(game, at_inches(25, 25), 0777, &osman->luck[TO_COME_ON]).x ==
                        25 * INCH);
    params->tactics[NATIVES].action = ACTION_SHOOTER;
    take_stock();
    play_card(game, NATIVES);
    assert_true(osman->record.rounds < 50);
}

static bool hits(Man *man, Man *target, int rounds) {
    int before = result.metrics[HITS + man->side];
    man->record.rounds = 50;
    shoot(man, target, rounds);
    return result.metrics[HITS + man->side] > before;
}

TEST(s15_s16_a_volley_hits_by_rounds_strike_range_and_cover) {
    aim_wounds_at(AGILITY, 1);
    face_off(20);
    assert_share(0.6, hits(mushe, osman, 3));
    assert_share(0.45, hits(osman, mushe, 5));
    put_man(game, mushe, at_inches(32, 18));
    put_man(game, osman, at_inches(12, 18));
    assert_share(0.3, hits(mushe, osman, 3));
}

TEST(s17_cover_halves_before_or_after_the_cap) {
    assert_int_equal(hit_chance(params, 30, 10, true), 65);
    assert_int_equal(hit_chance(params, 30, 10, false), 100);
    assert_int_equal(hit_chance(params, 5, 1, true), 7);
    assert_int_equal(hit_chance(params, -30, 1, false), 0);
    params->cover_order = CAP_THEN_HALVE;
    assert_int_equal(hit_chance(params, 30, 10, true), 50);
}

TEST(s18_s19_a_wound_takes_a_d10_from_one_attribute) {
    for (int i = 0; i < ATTRIBUTES; i++)
        assert_share(0.025, face_off(9), wound(game, osman, BY_FIRE),
                     params->named[1].points[i] - osman->record.points[i] == 1 + 3 * i);
    aim_wounds_at(STRIKE, 99);
    wound(game, mushe, BY_FIRE);
    assert_true(mushe->record.points[STRIKE] == 0 && !mushe->out);
    aim_wounds_at(STRENGTH, 99);
    wound(game, mushe, BY_FIRE);
    assert_int_equal(result.metrics[POINTS_LOST], 20);
    assert_int_equal(outcome_so_far(game), WIN_B);
}

TEST(distances_are_rounded_up_exactly) {
    for (int square = 0; square <= 2 * 288 * 288; square++) {
        assert_int_equal(length_of(square), (int)ceil(sqrt(square)));
        assert_int_equal(range_of(&game->tables.field, square), (int)ceil(sqrt(square) / INCH));
    }
}

static void assert_refused(const char *path, const char *words) {
    Conflicts conflicts;
    assert_false(settings_check(&settings, &conflicts));
    assert_string_equal(conflicts.items[0].path, path);
    require(strstr(conflicts.items[0].reason, words), "%s", conflicts.items[0].reason);
}

TEST(contradictions_are_refused_by_name_and_place) {
    params->hand = 10;
    params->cards[1].count = 0;
    assert_refused("hand", "a deck of only 6");
    params->cover[1].y = 37;
    assert_refused("cover.hill.y", "\"hill\" in cover is at (24, 37)");
    params->men[BRITISH] = 1;
    params->named[1].side = BRITISH;
    assert_refused("british", "names 2");
    params->named[1].placed = true;
    params->named[1].x = -1;
    assert_refused("men.Osman.x", "\"Osman\" in men is at (-1, 18)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(s1_s3_five_meet_ten_and_two_are_named),
        ON_TABLE(s2_s4_attributes_are_drawn_evenly_but_british_weaponry_is_25),
        ON_TABLE(s5_the_view_is_the_same_whatever_the_enemy_records_hold),
        ON_TABLE(s6_an_opening_hand_holds_a_three),
        ON_TABLE(s6_s7_the_whole_pile_is_drawn_before_the_discards_return),
        ON_TABLE(s7_the_sides_play_in_turn),
        ON_TABLE(s8_s14_a_three_gives_twelve_inches_or_thirty_rounds),
        ON_TABLE(s9_the_british_enter_from_the_north),
        ON_TABLE(s10_a_d6_of_men_arrive_each_turn),
        ON_TABLE(s11_an_area_is_closed_for_good_or_while_occupied),
        ON_TABLE(s11_men_who_are_shut_out_lose),
        ON_TABLE(s12_s13_men_scatter_2d10_in_any_direction),
        ON_TABLE(s13_nobody_lands_in_a_closed_area_and_arrivals_may_act),
        ON_TABLE(s15_s16_a_volley_hits_by_rounds_strike_range_and_cover),
        ON_TABLE(s17_cover_halves_before_or_after_the_cap),
        ON_TABLE(s18_s19_a_wound_takes_a_d10_from_one_attribute),
        ON_TABLE(distances_are_rounded_up_exactly),
        ON_TABLE(contradictions_are_refused_by_name_and_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
