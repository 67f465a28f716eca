// Corners of Heliograph small enough to work out on paper.
#include "games/heliograph/events.h"
#include "rules/settings.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

extern const RuleSet heliograph_rules;

enum { GAMES = 100000, NEVER = 20 };

typedef struct {
    Settings settings;
    HeliographParams *rules;
    Arena memory;
    Cache cache;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = allocate(1, sizeof *fixture);
    fixture->settings = settings_new(&heliograph_rules);
    fixture->rules = fixture->settings.values;
    *state = fixture;
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    settings_free(&fixture->settings);
    arena_free(&fixture->memory);
    cache_clear(&fixture->cache);
    free(fixture);
    return 0;
}

static void *prepare(Fixture *fixture) {
    Conflicts conflicts;
    assert_true(settings_check(&fixture->settings, &conflicts));
    return heliograph_rules.prepare(
        &fixture->settings,
        (PrepareContext){&fixture->memory, &fixture->cache, &fixture->cache, 1});
}

static GameResult play(void *prepared, int game, const Narrator *narrator) {
    Rng rng = rng_for_game(1, (uint64_t)game);
    GameResult result = {0};
    heliograph_rules.play(prepared, &rng, narrator, &result);
    return result;
}

static void expect_mean(Fixture *fixture, int metric, double expected) {
    void *prepared = prepare(fixture);
    double sum = 0, squares = 0;
    for (int game = 0; game < GAMES; game++) {
        double value = play(prepared, game, NULL).metrics[metric];
        sum += value;
        squares += value * value;
    }
    double mean = sum / GAMES, error = sqrt((squares / GAMES - mean * mean) / GAMES);
    if (fabs(mean - expected) > 4.5 * error)
        fail_msg("%s averages %f, not %f", heliograph_rules.metrics[metric].name, mean, expected);
}

static Dice exactly(int number) {
    return (Dice){0, DIE_FACES, number, ""};
}

static void one_turn_of_sniping(HeliographParams *rules, int snipers) {
    rules->watch_turns = rules->events.attack_on = 1;
    rules->events.rush_on = NEVER;
    rules->snipers = exactly(snipers);
}

// The Pathans stay for no more than one round of melee.
static void one_rush(HeliographParams *rules, int pathans, int dashes) {
    rules->watch_turns = rules->events.attack_on = rules->events.rush_on = 1;
    rules->chargers = exactly(pathans);
    rules->dashes = exactly(dashes);
    rules->nerve_dice = exactly(MOST_CHARGERS);
}

static int sensible_messages(const HeliographParams *rules) {
    int count = 0;
    for (int i = 0; i < 216; i++)
        count += heliograph_makes_sense(rules, (Message){1 + i % 6, 1 + i / 6 % 6, 1 + i / 36});
    return count;
}

static void messages_make_sense_as_each_ruling_says(void **state) {
    HeliographParams *rules = ((Fixture *)*state)->rules;
    assert_int_equal(sensible_messages(rules), 104);
    rules->garbled = GARBLED_UNLESS_ONE_ROW;
    assert_int_equal(sensible_messages(rules), 6);
    rules->garbled = GARBLED_NEVER;
    assert_int_equal(sensible_messages(rules), 216);
}

// Every turn is a message, but for a harmless rush on a 6 that follows a garbled one.
static void a_garbled_message_affects_the_next_turn_alone(void **state) {
    Fixture *fixture = *state;
    HeliographParams *rules = fixture->rules;
    one_rush(rules, 0, 0);
    rules->watch_turns = 2 * TURNS_IN_A_SCHEDULE + 1;
    rules->events.message_on = 1;
    rules->events.pot_shot_on = rules->events.attack_on = 7;
    double garbled = 0, rushes = 0;
    for (int turn = 0; turn < rules->watch_turns; turn++) {
        rushes += garbled / 6;
        garbled = (1 - garbled / 6) * 112 / 216;
    }
    expect_mean(fixture, RUSHES, rushes);
}

static void a_pot_shot_fells_one_time_in_eighteen(void **state) {
    Fixture *fixture = *state;
    fixture->rules->watch_turns = fixture->rules->events.pot_shot_on = 1;
    fixture->rules->events.attack_on = NEVER;
    expect_mean(fixture, CASUALTIES_A, 1.0 / 18);
    expect_mean(fixture, JOCKS_WOUNDED, 1.0 / 18);
    expect_mean(fixture, NCO_STANDING, 1 - 1.0 / 18 / 4);
}

// Three misses running take 2 + 4 + 8 shots on average when half of them hit.
static void snipers_stay_until_three_misses_running(void **state) {
    Fixture *fixture = *state;
    HeliographParams *rules = fixture->rules;
    one_turn_of_sniping(rules, 7);
    rules->jocks = MOST_JOCKS;
    rules->return_fire = false;
    rules->sniper_hit = 4;
    rules->when_shot = (WoundTable){6, 6};
    expect_mean(fixture, CASUALTIES_A, 7 * 14.0 / 2 / 6);
    rules->misses_counted = MISSES_TOGETHER;
    expect_mean(fixture, CASUALTIES_A, 14.0 / 2 / 6);
}

static void rapid_fire_trebles_a_volley_for_a_point_a_man(void **state) {
    Fixture *fixture = *state;
    one_rush(fixture->rules, 13, 1);
    fixture->rules->melee_nerve = NERVE_BEFORE;
    expect_mean(fixture, CASUALTIES_B, 12 * 10.0 / 36);
    expect_mean(fixture, AMMO_LEFT, 8);
    fixture->rules->rapid_fire_at = 14;
    expect_mean(fixture, CASUALTIES_B, 4 * 10.0 / 36);
    expect_mean(fixture, AMMO_LEFT, 12);
}

// With +1 the Jock wins 21 of the 36 throws and loses 10.
static void one_round_of_single_combat(void **state) {
    Fixture *fixture = *state;
    one_rush(fixture->rules, 1, 0);
    fixture->rules->jocks = 1;
    expect_mean(fixture, CASUALTIES_B, 21.0 / 36 * (1 - 0.25 / 2));
    expect_mean(fixture, CASUALTIES_A, 10.0 / 36 / 2);
}

// One Pathan under four sure hits lives only if he has a shield and saves four times.
static void a_shield_that_saved_once_is_still_there(void **state) {
    Fixture *fixture = *state;
    HeliographParams *rules = fixture->rules;
    one_rush(rules, 1, 1);
    rules->dash_dice = DASH_ON_1D6;
    rules->nerve = NERVE_AT_MOST;
    rules->melee_nerve = NERVE_BEFORE;
    rules->shields_stop = SHIELDS_STOP_MELEE_AND_FIRE;
    rules->hit_rush = 2;
    rules->shield_save = 2;
    expect_mean(fixture, CASUALTIES_B, (1 - 0.25 * pow(5.0 / 6, 4)) / 6);
}

static void keep_line(void *listener, LineStyle style, const char *line) {
    (void)style;
    text_addf(listener, "%s\n", line);
}

static void expect_unfinished_and_briefly_told(Fixture *fixture) {
    Text story = {0};
    assert_int_equal(play(prepare(fixture), 0, NULL).outcome, UNFINISHED);
    assert_int_equal(play(prepare(fixture), 0, &(Narrator){keep_line, &story}).outcome, UNFINISHED);
    assert_in_range(story.length, 100, 5000);
    text_free(&story);
}

static void endless_sniping_ends_unfinished(void **state) {
    HeliographParams *rules = ((Fixture *)*state)->rules;
    one_turn_of_sniping(rules, 2);
    rules->sniper_hit = 1;
    rules->hit_sniper = NEVER;
    rules->when_shot = (WoundTable){NEVER, NEVER};
    expect_unfinished_and_briefly_told(*state);
}

static void an_endless_melee_ends_unfinished(void **state) {
    HeliographParams *rules = ((Fixture *)*state)->rules;
    one_rush(rules, 5, 0);
    rules->nerve_dice = rules->melee_dice = exactly(1);
    rules->melee_bonus = 0;
    expect_unfinished_and_briefly_told(*state);
}

// Only a garbled message can bring the rush, and it always does.
static void a_message_told_as_garbled_is_garbled(void **state) {
    Fixture *fixture = *state;
    HeliographParams *rules = fixture->rules;
    one_rush(rules, 0, 0);
    rules->watch_turns = 2;
    rules->events.message_on = 1;
    rules->events.pot_shot_on = rules->events.attack_on = 7;
    rules->garbled_bonus = 6;
    for (int i = 0; i < DIE_FACES; i++)
        rules->sense[i] = (Situation){FACES(2, 6), FACES(1, 6)};
    void *prepared = prepare(fixture);
    for (int game = 0; game < 200; game++) {
        Text story = {0};
        GameResult result = play(prepared, game, &(Narrator){keep_line, &story});
        const char *first_message = strchr(text_string(&story), '"');
        assert_non_null(first_message);
        assert_int_equal(strstr(first_message, "\"Sgt McTavish") == first_message,
                         result.metrics[RUSHES]);
        text_free(&story);
    }
}

// The interval of a comparison rests on the games that end differently. If each fight took up the
// dice where the last left off, 8% of these would.
static void variants_share_their_luck_after_a_fight_that_differs(void **state) {
    enum { PAIRS_OF_GAMES = 20000 };
    Fixture *fixture = *state;
    void *usual = prepare(fixture);
    fixture->rules->rapid_fire_snipers_at = 1;
    void *changed = prepare(fixture);
    int differing = 0;
    for (int game = 0; game < PAIRS_OF_GAMES; game++)
        differing += play(usual, game, NULL).outcome != play(changed, game, NULL).outcome;
    assert_in_range(differing, PAIRS_OF_GAMES / 100, PAIRS_OF_GAMES / 20);
}

static void a_wound_table_upside_down_is_refused(void **state) {
    Fixture *fixture = *state;
    Conflicts conflicts;
    fixture->rules->when_shot = (WoundTable){.wound_on = 5, .out_on = 3};
    fixture->rules->when_beaten = (WoundTable){.wound_on = 6, .out_on = 5};
    assert_false(settings_check(&fixture->settings, &conflicts));
    assert_int_equal(conflicts.count, 2);
    assert_string_equal(conflicts.items[0].path, "when_shot.wound_on");
    assert_string_equal(conflicts.items[1].other_path, "when_beaten.out_on");

    fixture->rules->when_shot.wound_on = 3;
    fixture->rules->when_beaten.wound_on = 7;
    assert_true(settings_check(&fixture->settings, &conflicts));
}

#define WITH_FIXTURE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(messages_make_sense_as_each_ruling_says),
        WITH_FIXTURE(a_garbled_message_affects_the_next_turn_alone),
        WITH_FIXTURE(a_pot_shot_fells_one_time_in_eighteen),
        WITH_FIXTURE(snipers_stay_until_three_misses_running),
        WITH_FIXTURE(rapid_fire_trebles_a_volley_for_a_point_a_man),
        WITH_FIXTURE(one_round_of_single_combat),
        WITH_FIXTURE(a_shield_that_saved_once_is_still_there),
        WITH_FIXTURE(endless_sniping_ends_unfinished),
        WITH_FIXTURE(an_endless_melee_ends_unfinished),
        WITH_FIXTURE(a_message_told_as_garbled_is_garbled),
        WITH_FIXTURE(variants_share_their_luck_after_a_fight_that_differs),
        WITH_FIXTURE(a_wound_table_upside_down_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
