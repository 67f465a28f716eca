// What a replay says of the figures that it knows by name.
#include "fixture.h"

static Text story;

static void hear(void *listener, LineStyle style, const char *line) {
    (void)style;
    text_addf(listener, "%s\n", line);
}

static void set_up_story(void) {
    static const Narrator narrator = {hear, &story};
    set_up();
    game->story = drift_2002_story_begin(game, &narrator);
    face_off(36);
}

static void require_told(const char *words) {
    require(strstr(text_string(&story), words), "no \"%s\" in:\n%s", words, text_string(&story));
    text_free(&story);
    story = (Text){0};
}

TEST(a_man_runs_up_before_he_falls) {
    p.wound.serious_on = 1;
    p.wound.light_on = NEVER;
    set_up_story();
    march(game, CHARD, NORTH_WEST_WALL);
    wound(game, (Man){CHARD, FIT}, BY_SPEAR);
    drift_2002_tell_turn_over(game->story, game);
    require_told("Chard runs up; British have 1 badly hurt.\n"
                 "Chard is badly wounded at the north-west wall.\n");
}

static void hit_a_hero(int serious_on) {
    p.wound.serious_on = serious_on;
    wound(game, (Man){HOSPITAL_PARTY, HERO}, BY_SPEAR);
    drift_2002_tell_turn_over(game->story, game);
}

TEST(nobody_is_said_to_be_in_a_gutted_building) {
    set_up_story();
    gut_building(game, HOSPITAL_PARTY);
    march(game, HOSPITAL_PARTY, HOSPITAL);
    drift_2002_tell_turn_over(game->story, game);
    require_told("At the hospital wall, the hospital party runs up.");
}

TEST(a_hero_at_the_station_is_not_said_to_die_in_the_fire) {
    p.wound.light_on = NEVER;
    p.surgery = TREAT_NOBODY;
    set_up_story();
    british->points = 4;
    make_heroes(game);
    hit_a_hero(1);
    lull(game);
    hit_a_hero(1);
    gut_building(game, HOSPITAL_PARTY);
    require_told("inside. Schiess dies in the fire.\n");
}

TEST(heroes_keep_their_names_through_wounds_surgery_and_fire) {
    p.wound.light_on = NEVER;
    p.treatment.survives_on = p.treatment.recovers_on = 1;
    set_up_story();
    british->points = 4;
    make_heroes(game);
    hit_a_hero(1);
    require_told("Hitch is badly wounded at the hospital.");
    hit_a_hero(NEVER);
    require_told("Schiess is killed at the hospital.");
    lull(game);
    require_told("Hitch is patched up.");
    hit_a_hero(1);
    gut_building(game, HOSPITAL_PARTY);
    require_told("Hitch dies in the fire.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_man_runs_up_before_he_falls),
        CASE(nobody_is_said_to_be_in_a_gutted_building),
        CASE(a_hero_at_the_station_is_not_said_to_die_in_the_fire),
        CASE(heroes_keep_their_names_through_wounds_surgery_and_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
