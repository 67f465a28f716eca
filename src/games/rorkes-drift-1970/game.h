// The state of one game. Figures are counted by zone, and each rule is applied to the four zones of
// a front at once: see base/simd/i32x4.h for how a mask stands in for an `if`.
#pragma once

#include "games/rorkes-drift-1970/tables.h"
#include "rules/play.h"

typedef struct {
    I32x4 outside, passing, crossing, inside; // Zulus, by how far they have come
    I32x4 ready, empty, engaged;              // riflemen
    I32x4 losses, test_at;                    // of the wave
    I32x4 morale_roll;                        // made as the wave forms, and hidden until it tests
    I32x4 tested, on_last_round;              // masks: the wave's morale
    I32x4 post;                               // mask: where the officers stand
} Front;

// What has happened on a front this turn. It is kept only for a narrator.
typedef struct {
    I32x4 shot, cut_down, defenders_fallen, passed, fallen_back;
    I32x4 reinforcements, zulus_arrived;
    I32x4 morale_roll, revived, round_over, withdrew;
} FrontNews;

typedef struct {
    FrontNews fronts[MOST_FRONTS];
    int officers_fallen, riflemen_sniped, officers_sniped, returned;
} News;

typedef struct {
    const Tables *tables;
    const Drift1970Params *params;
    const Narrator *narrator;
    News *news; // NULL without a narrator
    Rng *rng;
    LaneRng *zone_rng; // for what every zone rolls at once
    int front_count;
    Front *fronts;

    int riflemen, officers; // all who live
    int reserve;
    int zulu_dead_figures, english_dead_figures; // not yet spent
    int turn;                                    // of this assault, from 1
    int work;

    int assaults, turns, riflemen_returned;
    I32x4 zulus_killed, waves_tested, breakthroughs; // summed only at the end
} Game;

// Adds to an item of the turn's news, if anyone is listening.
#define NOTE(game, item, amount) ((game)->news ? (void)((game)->news->item += (amount)) : (void)0)

static inline I32x4 zulus_in(const Front *front) {
    return front->outside + front->passing + front->crossing + front->inside;
}

static inline I32x4 riflemen_in(const Front *front) {
    return front->ready + front->empty + front->engaged;
}

static inline int defenders_alive(const Game *game) {
    return game->riflemen + game->officers;
}

static inline bool under_attack(const Game *game) {
    I32x4 zulus = {0};
    for (int f = 0; f < game->front_count; f++)
        zulus += zulus_in(&game->fronts[f]);
    return i32x4_any(zulus > 0);
}

// The sum of each zone's `trials`, which must be few enough for one draw.
static inline I32x4 draw(Game *game, Pools pools, I32x4 trials) {
    game->work += I32_LANES;
    return lane_draw(game->zone_rng, game->tables->rows, pools + trials);
}

// Rolls up to `at_once` of each zone's `trials`, and takes them off.
static inline I32x4 draw_some(Game *game, Pools pools, int at_once, I32x4 *trials) {
    I32x4 room = i32x4_of(at_once);
    return draw(game, pools, i32x4_take(trials, &room));
}

DECLARE_PLAY(drift_1970_play);
