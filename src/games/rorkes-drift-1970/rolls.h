// The dice of fire and melee, many to a draw. Each function has the odds of rolling them one by
// one.
#pragma once

#include "games/rorkes-drift-1970/game.h"

// The sum of each zone's `trials`, which must be few enough for one draw.
static inline PerZone draw(Game *game, ZonePools pools, PerZone trials) {
    game->work += I32_LANES;
    return lane_draw(game->zone_rng, game->tables->rows, pools + trials);
}

// Rolls up to `at_once` of each zone's `trials`, and takes them off.
static inline PerZone draw_some(Game *game, ZonePools pools, int at_once, PerZone *trials) {
    PerZone room = i32x4_of(at_once);
    return draw(game, pools, i32x4_take(trials, &room));
}

static inline void add_rifle_hits(Game *game, PerZone shots, PerZone *hits) {
    while (UNLIKELY(i32x4_any(shots > SHOTS_AT_ONCE)))
        *hits += draw_some(game, game->tables->rifles, SHOTS_AT_ONCE, &shots);
    *hits += draw(game, game->tables->rifles, shots);
}

static inline int roll_hits(Game *game, Pool pool, int shots) {
    if (UNLIKELY(shots > pool.most))
        game->work += shots / pool.most;
    return pool_roll(game->rng, pool, shots);
}

// Defenders who face one Zulu, and those who face two.
typedef struct {
    PerZone one_to_one, two_to_one;
} Fights;

typedef struct {
    PerZone zulus_dead, defenders_dead, passed;
} FightResults;

// Unpacks what was drawn from a pool of fights.
static inline void add_results(FightResults *results, PerZone drawn) {
    results->zulus_dead += drawn >> ZULUS_DEAD_AT & COUNT_MASK;
    results->defenders_dead += drawn >> DEFENDERS_DEAD_AT & COUNT_MASK;
    results->passed += drawn >> PASSED_AT;
}

static inline void roll_like_fights(Game *game, ZonePools pools, int at_once, PerZone fights,
                                    FightResults *results) {
    while (UNLIKELY(i32x4_any(fights > at_once)))
        add_results(results, draw_some(game, pools, at_once, &fights));
    add_results(results, draw(game, pools, fights));
}

// Drawing for no fights costs less than a wrong guess at whether there are any.
static inline FightResults roll_fights(Game *game, const FightPools *pools, Fights fights) {
    FightResults results = {{0}, {0}, {0}};
    roll_like_fights(game, pools->one_to_one, SINGLES_AT_ONCE, fights.one_to_one, &results);
    roll_like_fights(game, pools->two_to_one, PAIRS_AT_ONCE, fights.two_to_one, &results);
    return results;
}

static inline PerZone roll_2d6(Game *game) {
    return lane_draw(game->zone_rng, game->tables->morale_dice, i32x4_of(0)) + dice_lowest(TWO_D6);
}
