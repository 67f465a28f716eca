// Small games whose odds can be worked out on paper. Each is played both fast and plain.
#include "plain.h"
#include "rules/settings.h"
#include "support/testing.h"

#include <string.h>

extern const RuleSet drift_1970_rules;

enum { GAMES = 20000, NEVER = 20, ALWAYS = 2, OPEN = 0 };

// Outcomes are measured as if they were metrics.
enum { ENGLISH_WIN = DRIFT_1970_METRICS, ZULUS_WIN, DRAWN, LEFT_UNFINISHED, FIGURES };

typedef struct {
    double mean[FIGURES], error[FIGURES];
} Figures;

static Drift1970Params defaults(void) {
    Settings settings = settings_new(&drift_1970_rules);
    Drift1970Params params = *(Drift1970Params *)settings.values;
    settings_free(&settings);
    return params;
}

// One assault on one mealie-bag wall, with no fire, officers, morale or dead figures.
static Drift1970Params skirmish(int defenders, int zulus, int turns) {
    Drift1970Params p = defaults();
    p.defenders = defenders;
    p.zulus = zulus;
    p.max_turns = turns;
    p.officers = p.zulu_riflemen = p.resurrections = p.volleys = p.ranks = 0;
    p.zulu_dead_figures = p.english_dead_figures = 0;
    p.min_wave = p.zone_count = 1;
    p.morale.one_round_on = p.morale.fight_on = ALWAYS;
    p.zones[0].ledge = false;
    return p;
}

static void set_melee(Drift1970Params *p, int zulu_dies_on, int english_dies_on) {
    for (int row = 0; row < p->barricade_count; row++) {
        p->barricades[row].zulu_dies_on = zulu_dies_on;
        p->barricades[row].english_dies_on = english_dies_on;
    }
}

static Figures measure(Drift1970Params params, bool plain, int games) {
    const RuleSet *rules = &drift_1970_rules;
    Settings settings = {rules, &params};
    Conflicts conflicts;
    assert_true(settings_check(&settings, &conflicts));
    Arena memory = {0};
    Cache cache = {0};
    void *prepared = (plain ? plain_drift_1970_prepare : rules->prepare)(
        &settings, (PrepareContext){&memory, &cache, &cache, 1});
    double sums[FIGURES] = {0}, squares[FIGURES] = {0};
    for (int game = 0; game < games; game++) {
        Rng rng = rng_for_game(1, (uint64_t)game);
        GameResult result = {0};
        (plain ? plain_drift_1970_play : rules->play)(prepared, &rng, NULL, &result);
        result.metrics[ENGLISH_WIN + result.outcome] = 1;
        for (int i = 0; i < FIGURES; i++) {
            sums[i] += result.metrics[i];
            squares[i] += (double)result.metrics[i] * result.metrics[i];
        }
    }
    arena_free(&memory);
    cache_clear(&cache);
    Figures figures;
    for (int i = 0; i < FIGURES; i++) {
        double mean = figures.mean[i] = sums[i] / games;
        figures.error[i] = sqrt(fmax(squares[i] / games - mean * mean, 0) / games);
    }
    return figures;
}

// A figure that never varies must be met exactly.
static void expect_at(int line, Drift1970Params params, int figure, double expected) {
    for (int plain = 0; plain <= 1; plain++) {
        Figures found = measure(params, plain, GAMES);
        if (fabs(found.mean[figure] - expected) > 4.5 * found.error[figure])
            fail_msg("line %d: the %s game gives %f, not %f", line, plain ? "plain" : "fast",
                     found.mean[figure], expected);
    }
}

#define EXPECT(params, figure, expected) expect_at(__LINE__, params, figure, expected)

TEST(one_against_one_at_the_wall) {
    Drift1970Params p = skirmish(1, 1, 1);
    EXPECT(p, CASUALTIES_A, 3 / 36.0);
    EXPECT(p, CASUALTIES_B, 6 / 36.0);
    EXPECT(p, BREAKTHROUGHS, 30 / 36.0 * 6 / 36.0);
    p.zones[0].ledge = true;
    EXPECT(p, CASUALTIES_A, 1 / 36.0);
    EXPECT(p, CASUALTIES_B, 10 / 36.0);
}

TEST(rulings_change_the_melee_table) {
    Drift1970Params p = skirmish(1, 1, 1);
    p.melee_columns = COLUMNS_NAME_ROLLER;
    EXPECT(p, CASUALTIES_A, 6 / 36.0);
    EXPECT(p, CASUALTIES_B, 3 / 36.0);
    p.zulu_at_wall = ZULU_IN_OPEN;
    EXPECT(p, CASUALTIES_B, 15 / 36.0);
}

TEST(two_zulus_double_up_and_a_third_walks_in) {
    Drift1970Params p = skirmish(1, 3, 1);
    EXPECT(p, CASUALTIES_A, 1 - 30 / 36.0 * 30 / 36.0);
    EXPECT(p, CASUALTIES_B, 6 / 36.0);
    EXPECT(p, BREAKTHROUGHS, 1 + (1 + 30 / 36.0) * 10 / 36.0);
    p.zones[0].frontage = 1;
    EXPECT(p, CASUALTIES_A, 3 / 36.0);
}

TEST(crossing_a_barricade_takes_a_turn) {
    Drift1970Params p = skirmish(1, 1, 10);
    set_melee(&p, NEVER, 13);
    p.breakthrough_margin = 11;
    p.barricades[OPEN].english_dies_on = ALWAYS;
    EXPECT(p, TURNS, 3);
    p.crossing_delay = false;
    EXPECT(p, TURNS, 2);
}

TEST(volleys_are_limited_by_the_ranks) {
    Drift1970Params p = skirmish(100, 1000, 3);
    set_melee(&p, NEVER, NEVER);
    p.volleys = 2;
    p.ranks = 3;
    EXPECT(p, CASUALTIES_B, 2 * 3 * 14 * 33 / 36.0);
}

TEST(pistols_rest_at_first_contact_and_every_fourth_turn) {
    Drift1970Params p = skirmish(0, 100, 9);
    set_melee(&p, NEVER, NEVER);
    p.officers = 2;
    p.volleys = 2;
    p.fire_hit = ALWAYS;
    p.zones[0].frontage = 0;
    EXPECT(p, CASUALTIES_B, 2 * 2 * (9 - 3)); // not in turns 3, 4 and 8
}

TEST(a_rifle_takes_a_quiet_turn_to_reload) {
    Drift1970Params p = skirmish(2, 100, 7);
    set_melee(&p, NEVER, NEVER);
    p.fire_hit = ALWAYS;
    p.ranks = p.zones[0].frontage = 1;
    EXPECT(p, CASUALTIES_B, 3); // one man holds the wall; the other fires in turns 2, 4 and 6
}

TEST(zulu_rifles_strike_any_defender_alike) {
    Drift1970Params p = skirmish(6, 1, 1);
    set_melee(&p, NEVER, NEVER);
    p.officers = p.reserve = 2;
    p.zulu_riflemen = 11;
    EXPECT(p, CASUALTIES_A, 3 * 6 / 36.0);
    EXPECT(p, OFFICERS_KILLED, 3 * 6 / 36.0 * 2 / 8);
    p.zulu_rifles_fire = RIFLES_VOLLEYS_ONLY;
    EXPECT(p, CASUALTIES_A, 0);
}

// One sure volley by `defenders`, and then a melee in which nobody can be hurt.
static Drift1970Params one_volley(int defenders, int zulus) {
    Drift1970Params p = skirmish(defenders, zulus, 2);
    set_melee(&p, NEVER, NEVER);
    p.volleys = p.ranks = 1;
    p.fire_hit = ALWAYS;
    return p;
}

TEST(a_wave_tests_on_exactly_its_share) {
    EXPECT(one_volley(5, 20), WAVES_TESTED, 1);
    EXPECT(one_volley(5, 21), WAVES_TESTED, 0);
    Drift1970Params p = one_volley(7, 100);
    p.morale.test_at = 0.07; // times 100, this is a little over 7 in floating point
    EXPECT(p, WAVES_TESTED, 1);
    for (int parts = 2; parts <= 12; parts++) {
        p = one_volley(10, 10 * parts);
        p.morale.test_at = 1.0 / parts;
        EXPECT(p, WAVES_TESTED, 1);
        p.zulus++;
        EXPECT(p, WAVES_TESTED, 0);
    }
}

TEST(morale_has_three_bands) {
    Drift1970Params p = one_volley(5, 20);
    p.morale = defaults().morale;
    EXPECT(p, TURNS, 1 + 26 / 36.0);
    EXPECT(p, LEFT_UNFINISHED, 10 / 36.0);
}

// The article's own example: 35 lose 10, and three dead figures bring back nine.
TEST(dead_figures_come_before_the_choice_to_withdraw) {
    Drift1970Params p = one_volley(10, 35);
    p.zulu_dead_figures = 12;
    p.retreat_below = 34;
    EXPECT(p, LEFT_UNFINISHED, 1);
    p.retreat_below = 35;
    EXPECT(p, ENGLISH_WIN, 1);
}

TEST(a_destroyed_wave_stays_dead_but_the_army_returns) {
    Drift1970Params p = one_volley(10, 9);
    p.zulu_dead_figures = 12;
    EXPECT(p, CASUALTIES_B, 9);
    p.resurrections = 2;
    EXPECT(p, CASUALTIES_B, 27);
    EXPECT(p, ENGLISH_WIN, 1);
}

TEST(a_zulu_who_is_bought_back_and_killed_again_counts_twice) {
    Drift1970Params p = one_volley(9, 10);
    set_melee(&p, ALWAYS, NEVER);
    p.zulu_dead_figures = 3;
    EXPECT(p, CASUALTIES_B, 9 + 9);
}

TEST(dead_figures_may_be_saved_for_a_later_assault) {
    Drift1970Params p = one_volley(9, 10);
    set_melee(&p, ALWAYS, NEVER);
    p.zulu_dead_figures = 100;
    p.resurrections = 2;
    p.max_turns = 20;
    for (p.revive_from_assault = 1; p.revive_from_assault <= 4; p.revive_from_assault++)
        EXPECT(p, CASUALTIES_B, 3 * 10 + 9 * (4 - p.revive_from_assault));
}

TEST(the_size_of_an_army_is_no_printed_rule) {
    int armies = 0;
    for (const Param *param = drift_1970_rules.params; param->name; param++)
        if (strcmp(param->name, "defenders") == 0 || strcmp(param->name, "zulus") == 0)
            armies += param->kind == KIND_SUPPLIED;
    assert_int_equal(armies, 2);
}

TEST(riflemen_return_only_while_a_defender_lives) {
    Drift1970Params p = skirmish(3, 3, 10);
    set_melee(&p, ALWAYS, ALWAYS);
    p.english_dead_figures = 1;
    EXPECT(p, ZULUS_WIN, 1); // though the last Zulu fell with them
    p.officers = 1;
    EXPECT(p, ENGLISH_WIN, 1);
    EXPECT(p, DEFENDERS_LEFT, 4);
}

TEST(a_fight_in_which_nobody_can_hit_is_unfinished) {
    Drift1970Params p = defaults();
    set_melee(&p, NEVER, NEVER);
    p.fire_hit = p.zulu_rifle_hit = NEVER;
    for (int plain = 0; plain <= 1; plain++) {
        Figures found = measure(p, plain, 10);
        assert_true(found.mean[LEFT_UNFINISHED] == 1);
        assert_true(found.mean[TURNS] == p.max_turns);
    }
}

TEST(the_work_budget_ends_a_vast_stalemate) {
    Drift1970Params p = skirmish(100000, 100000, 100000);
    set_melee(&p, NEVER, NEVER);
    p.zones[0].frontage = 100000;
    for (int plain = 0; plain <= 1; plain++) {
        Figures found = measure(p, plain, 1);
        assert_true(found.mean[LEFT_UNFINISHED] == 1);
        assert_true(found.mean[TURNS] < p.max_turns);
    }
}

TEST(the_authors_remarks_hold) {
    Drift1970Params p = defaults();
    Figures printed = measure(p, false, GAMES);
    assert_true(printed.mean[WAVES_TESTED] > 0.95 * printed.mean[WAVES]);
    p.crossing_delay = false;
    Figures hasty = measure(p, false, GAMES);
    assert_true(hasty.mean[ZULUS_WIN] - printed.mean[ZULUS_WIN] >
                4.5 * hypot(hasty.error[ZULUS_WIN], printed.error[ZULUS_WIN]));
}

static void expect_refusal(Drift1970Params params, const char *path) {
    Conflicts conflicts;
    assert_false(settings_check(&(Settings){&drift_1970_rules, &params}, &conflicts));
    assert_int_equal(conflicts.count, 1);
    assert_string_equal(conflicts.items[0].path, path);
}

TEST(contradictions_are_refused) {
    Drift1970Params p = defaults();
    p.zulus = p.min_wave - 1;
    expect_refusal(p, "zulus");
    p = defaults();
    p.volleys = p.max_turns;
    expect_refusal(p, "volleys");
    p = defaults();
    p.defenders = p.officers = 0;
    expect_refusal(p, "defenders");
    p = defaults();
    p.morale.one_round_on = p.morale.fight_on + 1;
    expect_refusal(p, "morale.one_round_on");
    p = defaults();
    p.barricades[OPEN].name[0] = 'x';
    expect_refusal(p, "barricades");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_against_one_at_the_wall),
        cmocka_unit_test(rulings_change_the_melee_table),
        cmocka_unit_test(two_zulus_double_up_and_a_third_walks_in),
        cmocka_unit_test(crossing_a_barricade_takes_a_turn),
        cmocka_unit_test(volleys_are_limited_by_the_ranks),
        cmocka_unit_test(pistols_rest_at_first_contact_and_every_fourth_turn),
        cmocka_unit_test(a_rifle_takes_a_quiet_turn_to_reload),
        cmocka_unit_test(zulu_rifles_strike_any_defender_alike),
        cmocka_unit_test(a_wave_tests_on_exactly_its_share),
        cmocka_unit_test(morale_has_three_bands),
        cmocka_unit_test(dead_figures_come_before_the_choice_to_withdraw),
        cmocka_unit_test(a_destroyed_wave_stays_dead_but_the_army_returns),
        cmocka_unit_test(a_zulu_who_is_bought_back_and_killed_again_counts_twice),
        cmocka_unit_test(dead_figures_may_be_saved_for_a_later_assault),
        cmocka_unit_test(the_size_of_an_army_is_no_printed_rule),
        cmocka_unit_test(riflemen_return_only_while_a_defender_lives),
        cmocka_unit_test(a_fight_in_which_nobody_can_hit_is_unfinished),
        cmocka_unit_test(the_work_budget_ends_a_vast_stalemate),
        cmocka_unit_test(the_authors_remarks_hold),
        cmocka_unit_test(contradictions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
