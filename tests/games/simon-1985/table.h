// A table on which a test stands the men where it likes, and calls the rules one at a time.
#pragma once

#include "games/list.h"
#include "games/simon-1985/turn.h"
#include "support/games.h"
#include "support/surprise.h"
#include "support/testing.h"

enum { TRIALS = 20000 };

static Settings settings;
static Board board;
static GameResult result;
static SimonParams *params;
static Game *game;
static Man *mushe, *osman;

static inline int put_away(void **state) {
    (void)state;
    board_put_away(&board);
    settings_free(&settings);
    return 0;
}

// Begins the game again, with the dice running on.
static inline void restart(void) {
    for (int side = 0; side < BOTH_SIDES; side++)
        game->forces[side].thresholds = thresholds_for(params, side);
    simon_set_up(game, game->rng, &result);
    mushe = game->forces[BRITISH].men;
    osman = game->forces[NATIVES].men;
}

static inline void lay_table(void) {
    board_set_up(&board, &settings);
    game = board.prepared;
    game->rng = rng_for_game(1, 1);
    restart();
}

// After a change to the table or to the numbers of men.
static inline void lay_table_again(void) {
    board_put_away(&board);
    lay_table();
}

static inline int take_out(void **state) {
    (void)state;
    settings = settings_new(find_rule_set("simon-1985"));
    params = settings.values;
    lay_table();
    return 0;
}

#define ON_TABLE(test) cmocka_unit_test_setup_teardown(test, take_out, put_away)

// Mushe and Osman alone, so many inches apart on open ground, on the British card.
static inline void face_off(int inches) {
    params->men[BRITISH] = params->men[NATIVES] = 1;
    restart();
    put_man(game, mushe, at_inches(34, 2));
    bring_on(game, osman, at_inches(34, 2 + inches));
    update_view(game);
}

// Brings the game up to date with what a test has changed by hand, in the men or their tactics.
static inline void take_stock(void) {
    for (int side = 0; side < BOTH_SIDES; side++) {
        Force *force = &game->forces[side];
        force->thresholds = thresholds_for(params, side);
        for (int i = 0; i < force->count; i++) {
            update_figure(game, force->in_action[i]);
            note_if_eager(game, force->in_action[i]);
        }
    }
    update_view(game);
}

static inline void begin_card(int side) {
    game->playing = side;
    take_stock();
}

static inline Order fresh_order(const Man *man) {
    return choose_order(&game->view, &man->record, man->at, man->covered,
                        look_round(&game->view, man->at));
}

// A volley of just so many rounds.
static inline void shoot(Man *man, Man *target, int rounds) {
    begin_card(man->side);
    Thresholds thresholds = {.most_rounds = {rounds, rounds},
                             .per_round_inverse = game->view.thresholds->per_round_inverse};
    Figure figure = game->view.enemies->figures[target->place];
    thresholds.aim[man->covered][figure.covered][figure.posture == CHARGING] = BEYOND_REACH;
    View view = game->view;
    view.thresholds = &thresholds;
    int range = range_of(&game->tables.field, square_between(man->at, target->at));
    obey(game, man, volley_at(&view, &man->record, &figure, range, man->covered));
}

static inline void aim_wounds_at(Attribute where, int points) {
    for (int i = 0; i < ATTRIBUTES; i++)
        params->wound_location[i] = i == (int)where;
    params->wound_dice = (Dice){0, 2, points, ""};
}

static inline bool is_share(int count, double chance) {
    return surprise_of_counts((int[]){count, TRIALS - count}, (double[]){chance, 1 - chance}, 2) <
           TOO_SURPRISING;
}

// The expression, which may be a list of steps, is true in this share of trials.
#define assert_share(chance, ...)                                                                  \
    do {                                                                                           \
        int times = 0;                                                                             \
        for (int trial = 0; trial < TRIALS; trial++)                                               \
            times += (__VA_ARGS__) ? 1 : 0;                                                        \
        require(is_share(times, chance), "%s: %d of %d, against a chance of %g", #__VA_ARGS__,     \
                times, TRIALS, (double)(chance));                                                  \
    } while (0)
