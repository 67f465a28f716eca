// The players' choices: where the waves go, where the defence gathers, and when to give up.
#pragma once

#include "games/rorkes-drift-1970/game.h"

// The zones to assault, a bit for each.
static inline unsigned choose_targets(Game *game) {
    int zones = game->params->zone_count, waves = game->tables->waves;
    if (waves == zones || game->params->zulu_target == TARGET_IN_ORDER)
        return (1U << waves) - 1;
    unsigned targets = 0;
    for (int zone = 0; zone < zones; zone++) {
        bool chosen = rng_below(game->rng, zones - zone) < waves;
        targets |= (unsigned)chosen << zone;
        waves -= chosen;
    }
    return targets;
}

static inline int choose_reserve(const Game *game) {
    return least(game->params->reserve, game->riflemen);
}

static inline I32x4 wants_to_revive(const Drift1970Params *params, I32x4 morale_roll) {
    bool on_any_pass = params->revive_on == REVIVE_ON_ANY_PASS;
    return morale_roll >= (on_any_pass ? params->morale.one_round_on : params->morale.fight_on);
}

static inline bool may_withdraw(const Drift1970Params *params) {
    return params->retreat_below > 0;
}

static inline I32x4 wants_to_withdraw(const Drift1970Params *params, const Front *front) {
    return zulus_in(front) < params->retreat_below;
}

// Orders zones by `merit`, and the earlier above the later, so that no two rank alike.
static inline I32x4 rank_zones(int f, I32x4 merit) {
    return merit * MOST_ZONES - (f * I32_LANES + (I32x4){0, 1, 2, 3});
}

// Turns each front's ranks into a mask, which holds only in the highest zone of all.
static inline void pick_highest(const Game *game, I32x4 *ranks) {
    I32x4 highest = ranks[0];
    for (int f = 1; f < game->front_count; f++)
        highest = i32x4_greatest(highest, ranks[f]);
    for (int f = 0; f < game->front_count; f++)
        ranks[f] = (ranks[f] == highest) & i32x4_is_highest(highest);
}

// Zones without Zulus rank below all that have some.
static inline I32x4 rank_by_need(const Game *game, int f) {
    I32x4 zulus = zulus_in(&game->fronts[f]), need = zulus - riflemen_in(&game->fronts[f]);
    return rank_zones(f, need) + ((zulus == 0) & (INT32_MIN / 2));
}

static inline void post_officers(Game *game) {
    I32x4 neediest[MOST_FRONTS] = {{0}};
    for (int f = 0; f < game->front_count; f++)
        neediest[f] = rank_by_need(game, f);
    pick_highest(game, neediest);
    for (int f = 0; f < game->front_count; f++)
        game->fronts[f].post = neediest[f];
}

// The reserve, and the riflemen who have nobody left to fight, join the officers.
static inline void reinforce_post(Game *game) {
    I32x4 loaded = i32x4_of(game->reserve), unloaded = {0};
    game->reserve = 0;
    for (int f = 0; f < game->front_count; f++) {
        Front *front = &game->fronts[f];
        I32x4 quiet = zulus_in(front) == 0;
        loaded += i32x4_total(front->ready & quiet);
        unloaded += i32x4_total((front->empty + front->engaged) & quiet);
        front->ready &= ~quiet;
        front->empty &= ~quiet;
        front->engaged &= ~quiet;
    }
    for (int f = 0; f < game->front_count; f++) {
        Front *front = &game->fronts[f];
        front->ready += loaded & front->post;
        front->empty += unloaded & front->post;
        NOTE(game, fronts[f].reinforcements, (loaded + unloaded) & front->post);
    }
}

static inline I32x4 unopposed_inside(const Front *front) {
    return front->inside & (riflemen_in(front) == 0) & ~front->post;
}

// Zulus who are inside and face nobody turn on the largest body of riflemen.
static inline void gather_unopposed_zulus(Game *game) {
    I32x4 roaming = {0}, strongest[MOST_FRONTS] = {{0}};
    for (int f = 0; f < game->front_count; f++)
        roaming += unopposed_inside(&game->fronts[f]);
    if (!UNLIKELY(i32x4_any(roaming > 0)))
        return;
    for (int f = 0; f < game->front_count; f++)
        strongest[f] = rank_zones(f, riflemen_in(&game->fronts[f]));
    pick_highest(game, strongest);
    for (int f = 0; f < game->front_count; f++) {
        Front *front = &game->fronts[f];
        I32x4 arriving = i32x4_total(roaming) & (game->riflemen > 0 ? strongest[f] : front->post);
        front->inside += arriving - unopposed_inside(front);
        NOTE(game, fronts[f].zulus_arrived, arriving);
    }
}

static inline void regroup(Game *game) {
    post_officers(game);
    reinforce_post(game);
    gather_unopposed_zulus(game);
}
