// The tactics that are not the default: saving points, and choosing targets by range band.
#include "fixture.h"

static int zulu_points_spent(int attack) {
    begin_game(game);
    play_attack(game, attack);
    return metrics[ZULU_POINTS_ROLLED] - zulus->points;
}

static int spent_in_many(int attack) {
    int spent = 0;
    for (int i = 0; i < 200; i++)
        spent += zulu_points_spent(attack);
    return spent;
}

TEST(the_zulus_buy_nothing_before_the_attack_that_they_save_for) {
    p.keep_for_fourth = 0;
    p.spend_from_attack = 3;
    const ZuluSpending ways[] = {HOLD_RESOLVE, SPEND_AT_ONCE};
    FOR_EACH (way, ways, COUNT_OF(ways)) {
        p.zulu_spending = *way;
        set_up();
        for (int attack = 0; attack < 4; attack++)
            assert_int_equal(spent_in_many(attack) > 0, attack >= 2);
    }
}

TEST(zulus_who_save_may_still_pay_to_free_the_first_attack) {
    p.spend_from_attack = 2;
    p.pay_for_first_attack = true;
    set_up();
    assert_int_equal(zulu_points_spent(0), p.cost.first_attack);
}

TEST(saving_for_the_second_attack_nearly_doubles_the_zulus_wins) {
    double at_once = play(2000).mean[ZULUS_WIN];
    p.spend_from_attack = 2;
    assert_true(play(2000).mean[ZULUS_WIN] > 1.7 * at_once);
}

// The unit that is shot at, of three at these distances.
static int target_among(BritishFire tactic, const int *distances, Mask pinned) {
    p.british_fire = tactic;
    set_up();
    for (int id = 0; id < 3; id++)
        zulus->units[id].distance = distances[id];
    zulus->pinned = pinned;
    return chosen_target(&game->tables.target_ranks, zulus, mask_of_first(3));
}

TEST(an_unpinned_unit_is_preferred_when_as_near_or_within_the_band) {
    const struct {
        int distances[3];
        Mask pinned;
        int always, nearest_unpinned, unpinned_in_band;
    } cases[] = {
        {{4, 12, 20}, BIT(0), 0, 0, 1},
        {{4, 13, 20}, BIT(0), 0, 0, 0}, // never at the cost of a longer band
        {{12, 12, 20}, BIT(0), 0, 1, 1},
        {{24, 20, 13}, BIT(2), 2, 2, 1}, // the nearer of the unpinned
        {{12, 4, 20}, BIT(0) | BIT(1), 1, 1, 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const int *distances = cases[i].distances;
        Mask pinned = cases[i].pinned;
        assert_int_equal(target_among(FIRE_ALWAYS, distances, pinned), cases[i].always);
        assert_int_equal(target_among(NEAREST_UNPINNED, distances, pinned),
                         cases[i].nearest_unpinned);
        assert_int_equal(target_among(UNPINNED_IN_BAND, distances, pinned),
                         cases[i].unpinned_in_band);
    }
}

TEST(unpinned_in_band_keeps_the_last_rounds_for_close_range) {
    p.british_fire = UNPINNED_IN_BAND;
    set_up();
    face_off(20);
    Group *section = &british->groups[SECTION];
    section->ammunition = p.short_ammunition + 1;
    assert_int_equal(worthy_targets(&p, zulus, section), BIT(0));
    section->ammunition--;
    assert_int_equal(worthy_targets(&p, zulus, section), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_zulus_buy_nothing_before_the_attack_that_they_save_for),
        CASE(zulus_who_save_may_still_pay_to_free_the_first_attack),
        CASE(saving_for_the_second_attack_nearly_doubles_the_zulus_wins),
        CASE(an_unpinned_unit_is_preferred_when_as_near_or_within_the_band),
        CASE(unpinned_in_band_keeps_the_last_rounds_for_close_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
