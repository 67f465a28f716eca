// Our forces, table and charts: rules D26 to D39, and what they were calibrated to give.
#include "fixture.h"
#include "support/random_settings.h"

TEST(d26_units_are_restored_and_lost_commanders_roll_nothing) {
    set_up();
    face_off(0);
    remove_warriors(zulus, 0, 25);
    map_attack(game, false);
    int warriors = 0, snipers = 0;
    for (int zone = 0; zone < ZONES; zone++) {
        warriors += zulus->warriors[zone];
        snipers += zulus->snipers[zone];
    }
    assert_true(warriors == 250 && snipers == 5 && zulus->lost == 0);
    assert_mean((begin_game(game), lull(game)), zulus->indunas, 2 - 2 * p.induna_lost_on / 6.0);
    assert_mean((begin_game(game), add_men(british, CHARD, FIT, -1), give_points(game)),
                british->points, 3.5);
}

TEST(d27_the_garrison_has_thirty_two_armed_figures) {
    set_up();
    assert_int_equal(british->strength, 32);
    assert_true(british->defenders[HOSPITAL] == 5 &&
                british->groups[HOSPITAL_PARTY].men[HURT] == 4);
    assert_true(british->defenders[STOREHOUSE] == 3 && british->groups[STORE_PARTY].men[HURT] == 2);
    assert_true(men_in(british, UNARMED) == 2 && british->patient == IN_HOSPITAL);
}

TEST(d28_units_roll_to_act_and_fire_pins_them) {
    set_up();
    assert_mean((face_off(36), zulu_turn(game, 0, d6(game, FOR_UNITS), false)),
                36 - zulus->units[0].distance, 8 * 4 / 6.0);
    assert_mean((face_off(12), fire(game, SECTION, 0, true)), (double)zulus->pinned, 8.0 / 9);
    assert_mean((face_off(0), fire(game, SECTION, 0, true)), (double)zulus->pinned, 0);
    assert_mean((face_off(36), zulus->pinned = 1, zulu_turn(game, 0, d6(game, FOR_UNITS), false)),
                zulus->pinned == 0 && zulus->units[0].distance == 36, 0.5);
}

TEST(d28_a_unit_that_is_wiped_out_is_not_pinned) {
    p.ranges[0].hits_on = 1;
    for (p.unit_size = 2; p.unit_size <= 5; p.unit_size++) {
        set_up();
        face_off(12);
        fire(game, SECTION, 0, true);
        assert_int_equal(metrics[PINS], p.unit_size > p.section_size);
    }
}

TEST(d29_fire_depends_on_range_and_on_standing_still) {
    set_up();
    const int volley_faces[] = {4, 2, 1}, other_faces[] = {3, 1, 1};
    for (int band = 1; band <= 3; band++) {
        assert_mean((face_off(12 * band), fire(game, SECTION, 0, true)), zulus->lost,
                    4 * volley_faces[band - 1] / 6.0);
        assert_mean((face_off(12 * band), fire(game, SECTION, 0, false)), zulus->lost,
                    4 * other_faces[band - 1] / 6.0);
    }
    assert_mean((face_off(12), fire(game, CHARD, 0, true)), zulus->lost, 3 / 6.0);
}

static void fire_with_mixed_section(void) {
    face_off(12);
    add_men(british, SECTION, HURT, 7);
    add_men(british, SECTION, HERO, 8);
    fire(game, SECTION, 0, true);
}

TEST(a_section_of_more_than_eight_rolls_for_each_man_by_his_grade) {
    set_up();
    assert_mean(fire_with_mixed_section(), zulus->lost, (4 * 4 + 7 * 3 + 8 * 5) / 6.0);
}

static int sniped(int lane, int snipers) {
    begin_game(game);
    zulus->snipers[lane] = zulus->sniper_count = snipers;
    snipe(game);
    assert_int_equal(british->groups[HOSPITAL_PARTY].men[FIT], 1);
    return metrics[KILLED_BY_SNIPERS] + metrics[WOUNDS_BY_SNIPERS];
}

TEST(d30_snipers_hit_men_out_of_doors) {
    set_up();
    assert_mean((void)0, sniped(HOSPITAL, 9), 9 * 2 / 36.0);
    game->attack = &p.attacks[2];
    assert_mean((void)0, sniped(HOSPITAL, 9), 9 / 36.0);
    p.redoubt.built = true;
    p.redoubt.holds = 24;
    p.surgeon = p.chaplain = false;
    set_up();
    assert_mean((void)0, sniped(HOSPITAL, 9), 9 / 36.0);
}

static int british_hits(void) {
    return metrics[KILLED_IN_MELEE] + metrics[WOUNDS_IN_MELEE];
}

TEST(d31_melee_is_opposed_dice_with_cover_and_a_frontage) {
    p.zulu_movement = STRAIGHT;
    p.acts_on = 1;
    p.melee.barricade = 3;
    set_up();
    assert_mean((face_off(0), zulus_fight(game, 0, 1)), zulus->lost, 30 / 36.0);
    assert_mean((face_off(0), zulus_fight(game, 0, 1)), british_hits(), 3 / 36.0);
    assert_mean((face_off(0), british_fight(game, SECTION, 0)), zulus->lost, 4 * 30 / 36.0);
    assert_mean((face_off(0), british_fight(game, SECTION, 0)), british_hits(), 4 * 3 / 36.0);
    p.melee.barricade = 12;
    assert_mean((face_off(0), zulu_turn(game, 0, d6(game, FOR_UNITS), false),
                 zulu_turn(game, 0, d6(game, FOR_UNITS), false)),
                zulus->lost, p.melee.frontage);
}

static void break_into_the_yard(void) {
    face_off(0);
    place_group(british, SECTION, YARD);
    move_at_wall(game, 0);
    assert_true(zulus->units[0].place == YARD && metrics[BREACHES] == 1);
}

TEST(d31_the_redoubt_shelters_as_many_as_it_holds) {
    p.redoubt.built = true;
    p.redoubt.bonus = 4;
    p.redoubt.holds = 6;
    set_up();
    assert_mean((break_into_the_yard(), zulus_fight(game, 0, 1)), zulus->lost,
                (6 * 33 + 18 * 15) / (24 * 36.0));
    assert_mean((break_into_the_yard(), british_fight(game, SECTION, 0)), zulus->lost,
                (2 * 33 + 2 * 15) / 36.0);
}

TEST(d31_the_redoubt_is_better_cover_than_an_outer_wall) {
    p.redoubt.built = true;
    p.redoubt.holds = 24;
    set_up();
    assert_mean((face_off(0), zulus_fight(game, 0, 1)), british_hits(), 10 / 36.0);
    assert_mean((break_into_the_yard(), zulus_fight(game, 0, 1)), british_hits(), 6 / 36.0);
}

TEST(zulus_inside_take_a_zone_from_behind_when_the_yard_is_empty) {
    p.sections = 1;
    p.officers = p.other_leaders = 0;
    set_up();
    face_off(0);
    place_group(british, SECTION, SOUTH_WALL);
    move_at_wall(game, 0);
    assert_true(zulus->units[0].place == STOREHOUSE && cover_against(game, &zulus->units[0]) == 0);
}

TEST(a_unit_shifts_one_lane_for_an_open_wall) {
    set_up();
    assert_mean((face_off(0), move_at_wall(game, 0)), zulus->units[0].lane, NORTH_EAST_WALL);
    p.zulu_movement = STRAIGHT;
    assert_mean((face_off(0), move_at_wall(game, 0)), zulus->units[0].lane, KRAAL);
}

static const Group *after_a_hit(int id, Grade grade) {
    begin_game(game);
    wound(game, (Man){id, grade}, BY_SPEAR);
    return &british->groups[id];
}

TEST(d32_a_hit_kills_or_wounds_and_two_light_wounds_are_serious) {
    p.wound.light_on = 4;
    set_up();
    assert_mean(after_a_hit(SECTION, FIT), metrics[CASUALTIES_A], 1 / 6.0);
    assert_mean((void)0, after_a_hit(SECTION, FIT)->down[HURT], 2 / 6.0);
    assert_mean((void)0, after_a_hit(SECTION, FIT)->men[HURT], 3 / 6.0);
    assert_mean((void)0, after_a_hit(HOSPITAL_PARTY, HURT)->down[HURT], 5 / 6.0);
    assert_mean((face_off(12), add_men(british, SECTION, FIT, -4),
                 add_men(british, SECTION, HURT, 4), fire(game, SECTION, 0, true)),
                zulus->lost, 4 * 3 / 6.0);
}

static bool holds_after(int lost) {
    face_off(36);
    zulus->lost = lost;
    return check_resolve(game);
}

TEST(d33_resolve_is_checked_at_each_level_of_losses) {
    p.resolve.every = 20;
    p.resolve.step = 1;
    set_up();
    assert_mean((void)0, holds_after(19), 1);
    assert_mean((void)0, holds_after(20), 0.5);
    assert_mean((void)0, holds_after(40), 0.5 / 3);
    assert_mean((void)0, holds_after(80), 0);
}

TEST(d39_an_army_that_is_wiped_out_spends_nothing_on_resolve) {
    p.resolve.holds_on = 7;
    set_up();
    face_off(0);
    zulus->points = 20;
    remove_warriors(zulus, 0, p.unit_size);
    assert_false(check_resolve(game));
    assert_int_equal(metrics[ON_RESOLVE], 0);
}

TEST(d34_a_group_fires_only_as_often_as_it_rolled) {
    set_up();
    for (int attack = 1; attack < 4; attack++)
        assert_mean((begin_game(game), begin_attack(game, attack)),
                    british->groups[SECTION].ammunition, 3.5 + 5 - attack);
    face_off(12);
    british->groups[SECTION].ammunition = 1;
    british_turn(game, SECTION, false);
    int shot = zulus->lost;
    for (int i = 0; i < 5; i++)
        british_turn(game, SECTION, false);
    assert_true(zulus->lost == shot && metrics[OUT_OF_AMMUNITION] == 1);
}

TEST(d35_fatigue_and_night_tell_on_both_sides) {
    p.melee.barricade = 3;
    set_up();
    assert_mean(
        (face_off(0), british->groups[SECTION].tired = true, british_fight(game, SECTION, 0)),
        zulus->lost, 4 * 26 / 36.0);
    game->attack = &p.attacks[2];
    assert_mean((face_off(0), zulus_fight(game, 0, 1)), zulus->lost, 33 / 36.0);
    assert_mean((face_off(36), zulu_turn(game, 0, d6(game, FOR_UNITS), false)),
                zulus->units[0].distance < 36, 0.5);
    assert_mean((face_off(24), british_turn(game, SECTION, false)), zulus->lost, 0);
    assert_mean((face_off(24), british->blaze[STORE_PARTY] = 1, begin_turn(game),
                 british_turn(game, SECTION, false)),
                zulus->lost, 4 * 2 / 6.0);
}

TEST(d36_fires_start_grow_and_kill_those_who_cannot_walk) {
    set_up();
    assert_mean((face_off(0), check_buildings(game)), british->blaze[HOSPITAL_PARTY], 0);
    assert_mean((face_off(0), place_unit(zulus, 0, HOSPITAL), check_buildings(game)),
                british->blaze[HOSPITAL_PARTY], 1 / 6.0);
    assert_mean((begin_game(game), british->blaze[STORE_PARTY] = 2, check_buildings(game)),
                metrics[BUILDINGS_BURNT], 1 / 6.0);
    begin_game(game);
    british->groups[HOSPITAL_PARTY].down[HURT] = 2;
    feed_blaze(game, HOSPITAL_PARTY, 3);
    assert_true(metrics[KILLED_BY_FIRE] == 3 && metrics[PATIENT_DIED] == 1);
    assert_int_equal(british->groups[HOSPITAL_PARTY].place, YARD);
}

static void treat_one(int surgeons) {
    begin_game(game);
    add_men(british, REYNOLDS, FIT, surgeons - 1);
    british->groups[SECTION].at_station[HURT] = 1;
    treat_wounded(game);
}

TEST(d37_reynolds_treats_the_seriously_wounded_while_he_stands) {
    p.treatment.recovers_on = 4;
    set_up();
    assert_mean(treat_one(1), metrics[DIED_IN_SURGERY], 1 / 6.0);
    assert_mean(treat_one(1), british->groups[SECTION].men[HURT], 3 / 6.0);
    assert_mean(treat_one(1), british->groups[SECTION].at_station[HURT], 2 / 6.0);
    assert_mean(treat_one(0), metrics[TREATED], 0);
}

TEST(d37_the_wounded_stay_at_the_station_out_of_reach_of_fire) {
    p.patient = false;
    p.treatment.survives_on = 1;
    p.treatment.recovers_on = NEVER;
    set_up();
    british->groups[HOSPITAL_PARTY].down[HURT] = 2;
    british->blaze[HOSPITAL_PARTY] = p.blaze.gutted_at - 1;
    lull(game);
    assert_true(metrics[BUILDINGS_BURNT] == 1 && metrics[KILLED_BY_FIRE] == 0);
    lull(game);
    assert_int_equal(metrics[TREATED], 4);
}

TEST(d36_only_the_wall_outside_a_gutted_building_is_held_again) {
    p.sections = p.officers = p.other_leaders = 0;
    p.surgeon = p.chaplain = false;
    p.snipers.wounds_on = 1;
    set_up();
    sniper_hit(game, HOSPITAL);
    assert_int_equal(metrics[KILLED_BY_SNIPERS] + metrics[WOUNDS_BY_SNIPERS], 0);
    gut_building(game, HOSPITAL_PARTY);
    march(game, HOSPITAL_PARTY, HOSPITAL);
    sniper_hit(game, HOSPITAL);
    assert_int_equal(metrics[KILLED_BY_SNIPERS] + metrics[WOUNDS_BY_SNIPERS], 1);
}

TEST(a_british_win_costs_about_what_history_did_and_the_zulus_have_a_chance) {
    Means means = play(20000);
    assert_near(means.given_win[CASUALTIES_A], 4, 1);
    assert_near(means.given_win[WOUNDED], 4, 1);
    assert_near(means.given_win[CASUALTIES_B], 210, 15);
    assert_true(means.given_win[DIED_IN_SURGERY] > 0.5);
    assert_true(means.mean[ZULUS_WIN] >= 0.2 && means.mean[BRITISH_WIN] >= 0.5);
}

TEST(every_scenario_finishes) {
    const RuleSet *rules = &rorkes_drift_2002_rules;
    assert_true(starting_point_count(rules) > 4);
    for (int i = 0; i < starting_point_count(rules); i++) {
        Settings settings = starting_point(rules, i);
        p = *(Drift2002Params *)settings.values;
        settings_free(&settings);
        assert_true(play(2000).mean[CAPPED_ATTACKS] < 0.01);
    }
}

static void require_refused(const char *path) {
    Conflicts conflicts;
    assert_false(settings_check(&(Settings){&rorkes_drift_2002_rules, &p}, &conflicts));
    assert_string_equal(conflicts.items[0].path, path);
    use_defaults(NULL);
}

TEST(contradictions_are_refused_by_name) {
    p.wound.serious_on = 7;
    require_refused("wound.serious_on");
    p.treatment.survives_on = 6;
    require_refused("treatment.survives_on");
    p.attacks[0].needs_roll = true;
    require_refused("assaults.first.needs_roll");
    p.sections = p.officers = p.other_leaders = 0;
    p.hospital = p.storehouse = (Party){0};
    require_refused("sections");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(d26_units_are_restored_and_lost_commanders_roll_nothing),
        CASE(d27_the_garrison_has_thirty_two_armed_figures),
        CASE(d28_units_roll_to_act_and_fire_pins_them),
        CASE(d28_a_unit_that_is_wiped_out_is_not_pinned),
        CASE(d29_fire_depends_on_range_and_on_standing_still),
        CASE(a_section_of_more_than_eight_rolls_for_each_man_by_his_grade),
        CASE(d30_snipers_hit_men_out_of_doors),
        CASE(d31_melee_is_opposed_dice_with_cover_and_a_frontage),
        CASE(d31_the_redoubt_shelters_as_many_as_it_holds),
        CASE(d31_the_redoubt_is_better_cover_than_an_outer_wall),
        CASE(zulus_inside_take_a_zone_from_behind_when_the_yard_is_empty),
        CASE(a_unit_shifts_one_lane_for_an_open_wall),
        CASE(d32_a_hit_kills_or_wounds_and_two_light_wounds_are_serious),
        CASE(d33_resolve_is_checked_at_each_level_of_losses),
        CASE(d39_an_army_that_is_wiped_out_spends_nothing_on_resolve),
        CASE(d34_a_group_fires_only_as_often_as_it_rolled),
        CASE(d35_fatigue_and_night_tell_on_both_sides),
        CASE(d36_fires_start_grow_and_kill_those_who_cannot_walk),
        CASE(d37_reynolds_treats_the_seriously_wounded_while_he_stands),
        CASE(d37_the_wounded_stay_at_the_station_out_of_reach_of_fire),
        CASE(d36_only_the_wall_outside_a_gutted_building_is_held_again),
        CASE(a_british_win_costs_about_what_history_did_and_the_zulus_have_a_chance),
        CASE(every_scenario_finishes),
        CASE(contradictions_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
