// The state of one game. Figures are counted by zone, and each rule is applied to the four zones of
// a front at once: see base/quad.h for how a mask stands in for an `if`.
#pragma once

#include "rules/rorkes-drift-1970/tables.h"

typedef struct {
    Quad outside, passing, crossing, inside; // Zulus, by how far they have come
    Quad ready, empty, engaged;              // riflemen
    Quad losses, test_at;                    // of the wave
    Quad tested, on_last_round;              // masks: the wave's morale
    Quad post;                               // mask: where the officers stand
} Front;

// What has happened on a front this turn. It is kept only for a narrator.
typedef struct {
    Quad shot, cut_down, defenders_fallen, passed, fallen_back;
    Quad reinforcements, zulus_arrived;
    Quad morale_roll, revived, round_over, withdrew;
} FrontNews;

typedef struct {
    FrontNews fronts[MOST_FRONTS];
    int officers_fallen, riflemen_sniped, officers_sniped, returned;
} News;

typedef struct {
    const Tables *tables;
    const DriftParams *params;
    const Narrator *narrator;
    News *news; // NULL without a narrator
    Rng *rng;
    int front_count;
    Front fronts[MOST_FRONTS];

    int riflemen, officers; // all who live
    int reserve;
    int zulu_dead_figures, english_dead_figures; // not yet spent
    int turn;                                    // of this assault, from 1
    int work;

    int assaults, turns, riflemen_returned;
    Quad zulus_killed, waves_tested, breakthroughs; // summed only at the end
} Game;

// Adds to an item of the turn's news, if anyone is listening.
#define NOTE(game, item, amount) ((game)->news ? (void)((game)->news->item += (amount)) : (void)0)

ALWAYS_INLINE Quad zulus_in(const Front *front) {
    return front->outside + front->passing + front->crossing + front->inside;
}

ALWAYS_INLINE Quad riflemen_in(const Front *front) {
    return front->ready + front->empty + front->engaged;
}

ALWAYS_INLINE int defenders_alive(const Game *game) {
    return game->riflemen + game->officers;
}

ALWAYS_INLINE bool under_attack(const Game *game) {
    Quad zulus = {0};
    for (int f = 0; f < game->front_count; f++)
        zulus += zulus_in(&game->fronts[f]);
    return quad_any(zulus > 0);
}

// Rolls as many of each zone's `trials` as one draw can, and takes them off.
ALWAYS_INLINE Quad draw_some(Game *game, const Pools *pools, Quad *trials) {
    Quad now = quad_least(*trials, pools->most);
    int32_t sums[LANES];
    *trials -= now;
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++)
        sums[lane] = (int32_t)table_draw(game->rng, pools->rows[lane][now[lane]]);
    game->work += LANES;
    return (Quad){sums[0], sums[1], sums[2], sums[3]};
}

void drift_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result);
