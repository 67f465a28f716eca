// A turn's fight in each zone of a front.
#pragma once

#include "rules/rorkes-drift-1970/fire.h"

// Defenders who face one Zulu, and those who face two.
typedef struct {
    Quad one_to_one, two_to_one;
} Fights;

typedef struct {
    Quad zulus_dead, defenders_dead, passed;
} Toll;

ALWAYS_INLINE void cross_barricades(const DriftParams *params, Front *front) {
    Quad delayed = front->passing & quad_of(-params->crossing_delay);
    front->inside += front->crossing + front->passing - delayed;
    front->crossing = delayed;
    front->passing = quad_of(0);
}

// Defenders who no longer outnumber the Zulus inside have fallen back, and dice for the first move.
ALWAYS_INLINE Quad zulus_move_first(Game *game, int f, Quad defenders) {
    Quad fallen_back = (defenders <= game->fronts[f].inside) & (defenders > 0);
    NOTE(game, fronts[f].fallen_back, fallen_back);
    return fallen_back & quad_from_bits(rng_next(game->rng));
}

// One defender meets each Zulu, and then spare Zulus double up. Lowers both to those left over.
ALWAYS_INLINE Fights pair_off(Quad *defenders, Quad *zulus) {
    Quad met = quad_take(defenders, zulus);
    Quad doubled = quad_take(&met, zulus);
    return (Fights){met, doubled};
}

ALWAYS_INLINE void add_to_toll(Toll *toll, Quad counts) {
    toll->zulus_dead += counts >> ZULUS_DEAD_AT & COUNT_MASK;
    toll->defenders_dead += counts >> DEFENDERS_DEAD_AT & COUNT_MASK;
    toll->passed += counts >> PASSED_AT;
}

ALWAYS_INLINE void roll_like_fights(Game *game, Pools pools, int at_once, Quad fights, Toll *toll) {
    while (UNLIKELY(quad_any(fights > at_once)))
        add_to_toll(toll, draw_some(game, pools, at_once, &fights));
    add_to_toll(toll, draw(game, pools, fights));
}

// Drawing for no fights costs less than a wrong guess at whether there are any.
ALWAYS_INLINE Toll roll_fights(Game *game, const FightPools *pools, Fights fights) {
    Toll toll = {{0}, {0}, {0}};
    roll_like_fights(game, pools->one_to_one, SINGLES_AT_ONCE, fights.one_to_one, &toll);
    roll_like_fights(game, pools->two_to_one, PAIRS_AT_ONCE, fights.two_to_one, &toll);
    return toll;
}

// Returns the defenders killed, and lowers `idle` by those who fought.
ALWAYS_INLINE Quad fight_hand_to_hand(Game *game, int f, Quad *idle) {
    Front *front = &game->fronts[f];
    const Walls *walls = &game->tables->walls[f];
    Quad inside = front->inside, unopposed = quad_least(front->outside, walls->frontage);
    Toll in_open = {{0}, {0}, {0}};
    if (quad_any(inside > 0))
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
ALWAYS_INLINE int officers_among_fallen(Game *game, int officers, int fought, int fallen) {
    int dead = 0;
    for (int i = 0; i < officers; i++)
        dead += rng_below(game->rng, fought - i) < fallen - dead;
    game->work += officers;
    return dead;
}

// Takes the fallen from the garrison, and returns the riflemen among them.
ALWAYS_INLINE Quad remove_fallen(Game *game, int f, Quad fallen, Quad fought,
                                 Quad officers_fought) {
    NOTE(game, fronts[f].defenders_fallen, fallen);
    if (quad_any((officers_fought > 0) & (fallen > 0))) {
        Quad post = game->fronts[f].post;
        int officers = officers_among_fallen(game, quad_sum(officers_fought),
                                             quad_sum(fought & post), quad_sum(fallen & post));
        game->officers -= officers;
        fallen -= officers & post;
        NOTE(game, officers_fallen, officers);
    }
    game->riflemen -= quad_sum(fallen);
    return fallen;
}

ALWAYS_INLINE void fight(Game *game, int f) {
    Front *front = &game->fronts[f];
    bool may_fire = game->turn > game->params->volleys + 1; // at first contact they have just fired
    Quad defenders = riflemen_in(front) + (game->officers & front->post);
    cross_barricades(game->params, front);

    Quad zulus_first = {0}, fired = {0};
    if (may_fire) {
        zulus_first = zulus_move_first(game, f, defenders);
        fired = fire_at_will(game, f, ~zulus_first);
    }

    Quad idle = defenders;
    Quad fallen = fight_hand_to_hand(game, f, &idle);

    // Loaded men are the last riflemen drawn into the melee, and the officers come after them.
    Quad fought = defenders - idle, wanted = fought;
    quad_take(&front->engaged, &wanted);
    quad_take(&fired, &wanted);
    quad_take(&front->empty, &wanted);
    quad_take(&front->ready, &wanted);
    Quad survivors = fought - wanted - remove_fallen(game, f, fallen, fought, wanted);

    if (quad_any(zulus_first))
        fired += fire_at_will(game, f, zulus_first);

    // Whoever neither fought nor fired has had the turn to reload.
    front->ready += front->engaged + front->empty;
    front->empty = fired;
    front->engaged = survivors;
}
