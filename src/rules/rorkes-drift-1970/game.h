// The state of one game. Figures are counted by zone, and each rule is applied to the four zones of
// a front at once: see base/quad.h for how a mask stands in for an `if`.
#pragma once

#include "rules/rorkes-drift-1970/tables.h"

typedef struct {
    Quad outside, passing, crossing, inside; // Zulus, by how far they have come
    Quad ready, empty, engaged;              // riflemen
    Quad losses, test_at;                    // of the wave
    Quad morale_roll;                        // made as the wave forms, and hidden until it tests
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
    QuadRng *zone_rng; // for what every zone rolls at once
    int front_count;
    Front *fronts;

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

// The sum of each zone's `trials`, which must be few enough for one draw.
ALWAYS_INLINE Quad draw(Game *game, Pools pools, Quad trials) {
    game->work += LANES;
    return quad_draw(game->zone_rng, game->tables->rows, pools + trials);
}

// Rolls up to `at_once` of each zone's `trials`, and takes them off.
ALWAYS_INLINE Quad draw_some(Game *game, Pools pools, int at_once, Quad *trials) {
    Quad room = quad_of(at_once);
    return draw(game, pools, quad_take(trials, &room));
}

void drift_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result);
