// What the game remembers, or searches in vectors, against the same worked out afresh and singly.
#include "games/simon-1985/table.h"

static Sighting nearest_singly(Point from, int posture) {
    const Force *enemy = &game->forces[enemy_of(game->playing)];
    Sighting nearest = UNSEEN;
    for (int i = 0; i < enemy->count; i++)
        if (posture == POSTURES || (int)posture_of(enemy->in_action[i]) == posture)
            nearest =
                least(nearest, square_between(from, enemy->in_action[i]->at) << PLACE_BITS | i);
    return nearest;
}

static void check_man(Man *man) {
    Sightings seen = look_round(&game->view, man->at);
    assert_int_equal(seen.nearest, nearest_singly(man->at, POSTURES));
    assert_int_equal(seen.in_the_open, nearest_singly(man->at, IN_THE_OPEN));
    assert_int_equal(seen.under_cover, nearest_singly(man->at, UNDER_COVER));
    assert_int_equal(seen.charging, nearest_singly(man->at, CHARGING));
    Order fresh = fresh_order(man), remembered = order_for(game, man);
    assert_memory_equal(&fresh, &remembered, sizeof fresh);
    assert_true(fresh.kind != HOLD || !is_sure_to_act(&game->view, &man->record));
}

static void check_side(int side) {
    const Force *force = &game->forces[side];
    game->playing = side;
    update_view(game);
    count_the_ready(game);
    int ready = 0, eager = 0;
    for (int i = 0; i < force->count; i++) {
        Man *man = force->in_action[i];
        eager += would_rather_charge(&force->thresholds, &man->record);
        ready += !is_free(man) || would_rather_charge(&force->thresholds, &man->record);
        check_man(man);
    }
    if (eager)
        assert_int_equal(game->view.storming,
                         ready * PERCENT >= params->tactics[side].charge_together * force->count);
}

static void check_games(int games) {
    for (; games > 0; games--, restart())
        for (int card = 0; card < 40 && outcome_so_far(game) == UNFINISHED; card++) {
            check_side(BRITISH);
            check_side(NATIVES);
            play_card(game, card % BOTH_SIDES);
        }
}

TEST(what_is_remembered_is_what_a_fresh_look_would_give) {
    check_games(100);
    params->fall_effect = FALLEN_KNOCKED_DOWN;
    params->area_denial = DENIED_WHILE_OCCUPIED;
    check_games(100);
    params->men[BRITISH] = 10;
    lay_table_again();
    check_games(100);
}

TEST(so_it_is_when_areas_are_held_and_contested) {
    params->contest_range = 7;
    for (params->hold_range = 1; params->hold_range <= 9; params->hold_range += 4)
        check_games(100);
}

TEST(so_it_is_with_the_most_men_on_the_widest_table) {
    params->men[BRITISH] = params->men[NATIVES] = MOST_MEN;
    params->width = params->depth = WIDEST_TABLE;
    params->arrivals = (Dice){0, 2, MOST_MEN / 2, ""};
    lay_table_again();
    check_games(1);
}

static int square_to_area(int area, Point from) {
    return square_between(from, nearest_in(game->tables.field.areas[area], from));
}

TEST(the_nearest_area_is_the_first_of_those_as_near) {
    params->areas_across = params->areas_down = MOST_AREAS_IN_LINE;
    lay_table_again();
    for (int trial = 0; trial < 2000; trial++) {
        Mask areas = 1U + (Mask)rng_below(&game->rng, (int)game->tables.field.all_areas);
        Point from =
            random_open_spot(&game->tables.field, game->tables.field.all_areas, &game->rng);
        int best = first_of(areas);
        for (int area = best; area < MOST_AREAS; area++)
            if (has(areas, area) && square_to_area(area, from) < square_to_area(best, from))
                best = area;
        assert_int_equal(nearest_area(&game->tables.field, areas, from), best);
    }
}

TEST(lengths_are_exact_across_the_widest_table) {
    for (int root = 1; root <= 2 * WIDEST_TABLE * INCH; root++) {
        assert_int_equal(length_of(root * root), root);
        assert_int_equal(length_of(root * root + 1), root + 1);
        assert_int_equal(length_of((root + 1) * (root + 1) - 1), root + 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TABLE(what_is_remembered_is_what_a_fresh_look_would_give),
        ON_TABLE(so_it_is_when_areas_are_held_and_contested),
        ON_TABLE(so_it_is_with_the_most_men_on_the_widest_table),
        ON_TABLE(the_nearest_area_is_the_first_of_those_as_near),
        ON_TABLE(lengths_are_exact_across_the_widest_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
