// The dice of fire and melee, many to a draw. Each function has the odds of rolling them one by
// one.
#pragma once

#include "games/rorkes-drift-1970/game.h"

static inline void roll_for_fire(Game *game) {
    for (int g = 0; g < game->group_count; g++)
        lane_rng_fill(game->assault_rng, game->dice[g].fire);
}

// Gives the assault dice of its own, however long those before it lasted. The first few are for
// forming up.
static inline void take_fresh_dice(Game *game) {
    lane_rng_split(game->game_rng, game->assault_rng);
    roll_for_fire(game);
}

static inline void roll_for_melee(Game *game, int g) {
    lane_rng_fill(game->assault_rng, game->dice[g].at_wall);
    lane_rng_fill(game->assault_rng, game->dice[g].in_open);
}

static inline int32_t spare_word(Game *game) {
    return (int32_t)(uint32_t)rng_next(game->spare_rng);
}

static inline LaneWords spare_words(Game *game) {
    LaneWords dice = {0};
    for (int lane = 0; lane < I32_LANES; lane++)
        dice[lane] = spare_word(game);
    return dice;
}

// Takes as many off each zone's `trials` as one draw can roll.
static inline PerZone take_some(PerZone *trials, int at_once) {
    PerZone room = i32x4_of(at_once);
    return i32x4_take(trials, &room);
}

static inline PerZone draw_hits(Game *game, PerZone shots, LaneWords dice) {
    game->work += I32_LANES;
    return lane_look_up_alike(game->tables->rifles, SHOT_BITS, shots, dice);
}

// A zone fires once in a turn at most.
static inline void add_rifle_hits(Game *game, int g, PerZone shots, PerZone *hits) {
    while (game->long_rolls && UNLIKELY(i32x4_any(shots > SHOTS_AT_ONCE)))
        *hits += draw_hits(game, take_some(&shots, SHOTS_AT_ONCE), spare_words(game));
    *hits += draw_hits(game, shots, game->dice[g].fire[RIFLES]);
}

static inline int roll_hits(Game *game, LanePool pool, int shots, int32_t dice) {
    int hits = 0;
    for (; game->long_rolls && UNLIKELY(shots > SHOTS_AT_ONCE);
         shots -= SHOTS_AT_ONCE, game->work++)
        hits += lane_look_up_one(pool, SHOT_BITS, SHOTS_AT_ONCE, spare_word(game));
    return hits + lane_look_up_one(pool, SHOT_BITS, shots, dice);
}

// The zones whose coins come up heads.
static inline ZoneSet toss_coins(const Game *game, int g) {
    return i32x4_from_bits((uint32_t)game->dice[g].fire[SUNDRY][FIRST_MOVE]);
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
    results->zulus_dead += drawn & ((1 << PASSED_AT) - 1);
    results->passed += (drawn & ((1 << DEFENDERS_DEAD_AT) - 1)) >> PASSED_AT;
    results->defenders_dead += drawn >> DEFENDERS_DEAD_AT;
}

// Drawing for no fights costs less than a wrong guess at whether there are any.
static inline PerZone draw_fights(Game *game, const FightPools *pools, Fights fights,
                                  const LaneWords dice[2]) {
    PerZone singles = lane_look_up(pools->one_to_one, FIGHT_BITS, fights.one_to_one, dice[0]);
    PerZone pairs = lane_look_up(pools->two_to_one, FIGHT_BITS, fights.two_to_one, dice[1]);
    if (UNLIKELY(i32x4_any(singles + pairs >= LANE_RARE))) {
        singles = lane_settle(game->spare_rng, pools->one_to_one, fights.one_to_one, singles);
        pairs = lane_settle(game->spare_rng, pools->two_to_one, fights.two_to_one, pairs);
    }
    return singles + pairs;
}

// How many kinds of fight are too many for one draw.
static inline int long_kinds(Fights fights) {
    return i32x4_any(fights.one_to_one > SINGLES_AT_ONCE) +
           i32x4_any(fights.two_to_one > PAIRS_AT_ONCE);
}

static inline FightResults roll_fights(Game *game, const FightPools *pools, Fights fights,
                                       const LaneWords dice[2], bool may_be_long) {
    FightResults results = {{0}, {0}, {0}};
    game->work += 2 * I32_LANES;
    while (may_be_long && UNLIKELY(long_kinds(fights) > 0)) {
        game->work += long_kinds(fights) * I32_LANES;
        Fights some = {take_some(&fights.one_to_one, SINGLES_AT_ONCE),
                       take_some(&fights.two_to_one, PAIRS_AT_ONCE)};
        LaneWords spare[2];
        for (int i = 0; i < 2; i++)
            spare[i] = spare_words(game);
        add_results(&results, draw_fights(game, pools, some, spare));
    }
    add_results(&results, draw_fights(game, pools, fights, dice));
    return results;
}

// As the waves form up, when no rifle needs its dice.
static inline PerZone roll_2d6(Game *game, int g) {
    return lane_look_up_alike(game->tables->morale_dice, SHOT_BITS, i32x4_of(2),
                              game->dice[g].fire[RIFLES]);
}
