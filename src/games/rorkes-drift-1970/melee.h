// A turn's fight in each zone of a front.
#pragma once

#include "games/rorkes-drift-1970/fire.h"

// Defenders who face one Zulu, and those who face two.
typedef struct {
    I32x4 one_to_one, two_to_one;
} Fights;

typedef struct {
    I32x4 zulus_dead, defenders_dead, passed;
} Toll;

static inline void cross_barricades(const Drift1970Params *params, Front *front) {
    I32x4 delayed = front->passing & i32x4_of(-params->crossing_delay);
    front->inside += front->crossing + front->passing - delayed;
    front->crossing = delayed;
    front->passing = i32x4_of(0);
}

// Defenders who no longer outnumber the Zulus inside have fallen back, and dice for the first move.
static inline I32x4 zulus_move_first(Game *game, int f, I32x4 defenders) {
    I32x4 fallen_back = (defenders <= game->fronts[f].inside) & (defenders > 0);
    NOTE(game, fronts[f].fallen_back, fallen_back);
    return fallen_back & i32x4_from_bits(rng_next(game->rng));
}

// One defender meets each Zulu, and then spare Zulus double up. Lowers both to those left over.
static inline Fights pair_off(I32x4 *defenders, I32x4 *zulus) {
    I32x4 met = i32x4_take(defenders, zulus);
    I32x4 doubled = i32x4_take(&met, zulus);
    return (Fights){met, doubled};
}

static inline void add_to_toll(Toll *toll, I32x4 counts) {
    toll->zulus_dead += counts >> ZULUS_DEAD_AT & COUNT_MASK;
    toll->defenders_dead += counts >> DEFENDERS_DEAD_AT & COUNT_MASK;
    toll->passed += counts >> PASSED_AT;
}

static inline void roll_like_fights(Game *game, Pools pools, int at_once, I32x4 fights,
                                    Toll *toll) {
    while (UNLIKELY(i32x4_any(fights > at_once)))
        add_to_toll(toll, draw_some(game, pools, at_once, &fights));
    add_to_toll(toll, draw(game, pools, fights));
}

// Drawing for no fights costs less than a wrong guess at whether there are any.
static inline Toll roll_fights(Game *game, const FightPools *pools, Fights fights) {
    Toll toll = {{0}, {0}, {0}};
    roll_like_fights(game, pools->one_to_one, SINGLES_AT_ONCE, fights.one_to_one, &toll);
    roll_like_fights(game, pools->two_to_one, PAIRS_AT_ONCE, fights.two_to_one, &toll);
    return toll;
}

// Returns the defenders killed, and lowers `idle` by those who fought.
static inline I32x4 fight_hand_to_hand(Game *game, int f, I32x4 *idle) {
    Front *front = &game->fronts[f];
    const Walls *walls = &game->tables->walls[f];
    I32x4 inside = front->inside, unopposed = i32x4_least(front->outside, walls->frontage);
    Toll in_open = {{0}, {0}, {0}};
    if (i32x4_any(inside > 0))
        in_open = roll_fights(game, &game->tables->in_open, pair_off(idle, &inside));
    Toll at_wall = roll_fights(game, &walls->at_wall, pair_off(idle, &unopposed));

    front->passing = at_wall.passed + unopposed;
    front->outside -= at_wall.zulus_dead + front->passing;
    front->inside -= in_open.zulus_dead;
    front->losses += in_open.zulus_dead + at_wall.zulus_dead;
    game->breakthroughs += front->passing;
    NOTE(game, fronts[f].cut_down, in_open.zulus_dead + at_wall.zulus_dead);
    NOTE(game, fronts[f].passed, front->passing);
    return in_open.defenders_dead + at_wall.defenders_dead;
}

// The fallen are any of those who fought. Returns how many of them are officers.
static inline int officers_among_fallen(Game *game, int officers, int fought, int fallen) {
    int dead = 0;
    for (int i = 0; i < officers; i++)
        dead += rng_below(game->rng, fought - i) < fallen - dead;
    game->work += officers;
    return dead;
}

// Takes the fallen from the garrison, and returns the riflemen among them.
static inline I32x4 remove_fallen(Game *game, int f, I32x4 fallen, I32x4 fought,
                                  I32x4 officers_fought) {
    NOTE(game, fronts[f].defenders_fallen, fallen);
    if (i32x4_any((officers_fought > 0) & (fallen > 0))) {
        I32x4 post = game->fronts[f].post;
        int officers = officers_among_fallen(game, i32x4_sum(officers_fought),
                                             i32x4_sum(fought & post), i32x4_sum(fallen & post));
        game->officers -= officers;
        fallen -= officers & post;
        NOTE(game, officers_fallen, officers);
    }
    game->riflemen -= i32x4_sum(fallen);
    return fallen;
}

static inline void fight(Game *game, int f) {
    Front *front = &game->fronts[f];
    bool may_fire = game->turn > game->params->volleys + 1; // at first contact they have just fired
    I32x4 defenders = riflemen_in(front) + (game->officers & front->post);
    cross_barricades(game->params, front);

    I32x4 zulus_first = {0}, fired = {0};
    if (may_fire) {
        zulus_first = zulus_move_first(game, f, defenders);
        fired = fire_at_will(game, f, ~zulus_first);
    }

    I32x4 idle = defenders;
    I32x4 fallen = fight_hand_to_hand(game, f, &idle);

    // Loaded men are the last riflemen drawn into the melee, and the officers come after them.
    I32x4 fought = defenders - idle, wanted = fought;
    i32x4_take(&front->engaged, &wanted);
    i32x4_take(&fired, &wanted);
    i32x4_take(&front->empty, &wanted);
    i32x4_take(&front->ready, &wanted);
    I32x4 survivors = fought - wanted - remove_fallen(game, f, fallen, fought, wanted);

    if (i32x4_any(zulus_first))
        fired += fire_at_will(game, f, zulus_first);

    // Whoever neither fought nor fired has had the turn to reload.
    front->ready += front->engaged + front->empty;
    front->empty = fired;
    front->engaged = survivors;
}
