// A table on which a test can set up a position and call the very functions that play uses.
#pragma once

#include "games/rorkes-drift-2002/attack.h"
#include "rules/settings.h"
#include "support/testing.h"

extern const RuleSet rorkes_drift_2002_rules;

enum {
    TRIALS = 6000,
    NEVER = 20,
    SECTION = FIRST_SECTION,
    BRITISH_WIN = DRIFT_2002_METRICS,
    ZULUS_WIN
};

// Each test begins with the defaults in `p`, changes them, and then calls set_up() or play().
static Drift2002Params p;
static Game *game;
static Garrison *british;
static Impi *zulus;
static int32_t metrics[MOST_METRICS];
static Arena memory;
static Cache cache;

static inline int use_defaults(void **state) {
    (void)state;
    Settings settings = settings_new(&rorkes_drift_2002_rules);
    p = *(Drift2002Params *)settings.values;
    settings_free(&settings);
    return 0;
}

static inline int clear_away(void **state) {
    (void)state;
    if (game)
        free(game->story);
    game = NULL;
    arena_free(&memory);
    cache_clear(&cache);
    return 0;
}

#define CASE(test) cmocka_unit_test_setup_teardown(test, use_defaults, clear_away)

static inline void set_up(void) {
    game = drift_2002_prepare(&(Settings){&rorkes_drift_2002_rules, &p},
                              (PrepareContext){&memory, &cache, &cache, 1});
    game->rng = rng_for_game(1, 1);
    game->metrics = metrics;
    british = &game->british;
    zulus = &game->zulus;
    begin_game(game);
    take_fresh_dice(game);
    game->attack = &p.attacks[0];
}

// A fresh game with no points, in which the first section holds the kraal against the first unit.
// The other sections and the leaders are in the yard.
static inline void face_off(int distance) {
    begin_game(game);
    place_group(british, SECTION, KRAAL);
    british->groups[SECTION].ammunition = INT32_MAX;
    zulus->units[0] =
        (Unit){.strength = p.unit_size, .distance = distance, .lane = KRAAL, .place = KRAAL};
    zulus->at[KRAAL] = BIT(0);
    zulus->lanes_used = BIT(KRAAL);
    zulus->in_contact = distance == 0;
    count_warriors(zulus, KRAAL, p.unit_size);
    game->turn = 0;
    game->alarm = distance <= p.alarm_range;
    begin_turn(game);
}

// Requires the mean of `value` over many runs of `trial` to be within five standard errors.
#define assert_mean(trial, value, expected)                                                        \
    do {                                                                                           \
        double sum = 0, squares = 0;                                                               \
        for (int run = 0; run < TRIALS; run++) {                                                   \
            trial;                                                                                 \
            double sample = (value);                                                               \
            sum += sample;                                                                         \
            squares += sample * sample;                                                            \
        }                                                                                          \
        double mean_found = sum / TRIALS;                                                          \
        assert_near(mean_found, expected,                                                          \
                    5 * sqrt((squares / TRIALS - mean_found * mean_found) / TRIALS));              \
    } while (0)

typedef struct {
    double mean[ZULUS_WIN + 1], given_win[DRIFT_2002_METRICS];
} Means;

static inline Means play(int games) {
    Means means = {0};
    int wins = 0;
    set_up();
    for (int number = 1; number <= games; number++) {
        GameResult result = {0};
        Rng rng = rng_for_game(1, (uint64_t)number);
        drift_2002_play(game, &rng, NULL, &result);
        wins += result.outcome == WIN_A;
        means.mean[ZULUS_WIN] += (result.outcome == WIN_B) / (double)games;
        for (int i = 0; i < DRIFT_2002_METRICS; i++) {
            means.mean[i] += result.metrics[i] / (double)games;
            means.given_win[i] += result.outcome == WIN_A ? result.metrics[i] : 0;
        }
    }
    game->metrics = metrics;
    means.mean[BRITISH_WIN] = wins / (double)games;
    for (int i = 0; i < DRIFT_2002_METRICS; i++)
        means.given_win[i] /= greatest(wins, 1);
    return means;
}
