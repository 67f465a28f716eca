// A small table on which a test sets out a few units and calls the very functions of play.
#pragma once

#include "games/list.h"
#include "games/macduff-junior/deck.h"
#include "games/macduff-junior/turn.h"
#include "support/games.h"
#include "support/surprise.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

enum { TRIALS = 40000 };

// Rifles face each other two squares apart on open ground, with no markers, until a test changes
// it.
static Settings settings;
static MacduffParams *p;
static Board board;
static Game *game;
static Field *field;
static Unit *a, *b; // the first unit of each side
static int32_t m[MOST_METRICS];
static Rng rng;

static inline void set_map(const char *map) {
    snprintf(p->map, sizeof p->map, "%s", map);
}

static inline UnitRow *set_unit(int side, int index, Arm type, Troops troops, const char *at) {
    UnitRow *row = &p->forces[side].rows[index];
    *row = (UnitRow){.type = type, .troops = troops, .count = 1, .firearms = true};
    snprintf(row->name, sizeof row->name, "unit%d", index);
    snprintf(row->at, sizeof row->at, "%.15s", at);
    p->forces[side].row_count = index + 1;
    return row;
}

static inline int clear_away(void **state) {
    (void)state;
    if (game)
        board_put_away(&board);
    game = NULL;
    settings_free(&settings);
    return 0;
}

static inline int lay_table(void **state) {
    (void)state;
    settings = settings_new(find_rule_set("macduff-junior"));
    p = settings.values;
    rng = rng_for_game(1, 1);
    set_map("................");
    for (int side = 0; side < 2; side++) {
        Force *force = &p->forces[side];
        force->edge = side ? EAST : WEST;
        force->commanders = force->stretchers = 0;
        force->tactics.formation = ALWAYS_DEPLOYED;
        set_unit(side, 0, INFANTRY, REGULAR, side ? "7,1" : "5,1");
    }
    return 0;
}

#define ON_TABLE(test) cmocka_unit_test_setup_teardown(test, lay_table, clear_away)

static inline void again(void) {
    macduff_reset(game, 0);
    memset(m, 0, sizeof m);
}

// Call after changing the map, the units, a move, a range or a bonus in melee.
static inline void begin(void) {
    Conflicts conflicts;
    require(settings_check(&settings, &conflicts), "%s", conflicts.items[0].reason);
    if (game)
        board_put_away(&board);
    board_set_up(&board, &settings);
    game = board.prepared;
    game->rng = &rng;
    game->metrics = m;
    field = &game->field;
    a = field->armies[0].units;
    b = field->armies[1].units;
    again();
}

static inline void lay_low(Unit *unit, Mask wounded, Mask pinned, Mask dead) {
    unit->wounded = wounded;
    unit->pinned = pinned;
    unit->alive &= ~dead;
    recount(unit);
}

static inline void require_rate(int count, double chance, int line) {
    double surprise =
        surprise_of_counts((int[]){count, TRIALS - count}, (double[]){chance, 1 - chance}, 2);
    require(surprise < TOO_SURPRISING, "line %d: the rate is %g, not %g", line,
            (double)count / TRIALS, chance);
}

// Does `deed` on a fresh table many times, and requires `event` to follow with this chance.
#define assert_chance(deed, event, chance)                                                         \
    do {                                                                                           \
        int count = 0;                                                                             \
        for (int trial = 0; trial < TRIALS; trial++) {                                             \
            again();                                                                               \
            deed;                                                                                  \
            count += (event) != 0;                                                                 \
        }                                                                                          \
        require_rate(count, chance, __LINE__);                                                     \
    } while (0)
