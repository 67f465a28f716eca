// "The fight in a zone". The labels are those of its rules.
#pragma once

#include "games/rorkes-drift-1970/fire.h"

// Z1. Zulus on the barricade drop inside, and those who broke through climb on to it.
static inline void cross_barricades(const Drift1970Params *params, ZoneGroup *zones) {
    PerZone delayed = i32x4_only(i32x4_all_if(params->crossing_delay), zones->passing);
    zones->inside += zones->crossing + zones->passing - delayed;
    zones->crossing = delayed;
    zones->passing = i32x4_of(0);
}

// Z2. Defenders who no longer outnumber the Zulus inside have fallen back, and toss for the move.
static inline ZoneSet zulus_move_first(Game *game, int g, PerZone defenders) {
    ZoneSet fallen_back = (defenders <= game->groups[g].inside) & (defenders > 0);
    TELL(game, drift_1970_tell_zones, g, FALLEN_BACK, fallen_back);
    if (!UNLIKELY(i32x4_any(fallen_back))) // so that the fire need not wait to learn it
        return i32x4_of(0);
    return fallen_back & toss_coins(game, g);
}

// Z4. One defender meets each Zulu, and then spare Zulus double up. Lowers both to those left over.
static inline Fights pair_off(PerZone *defenders, PerZone *zulus) {
    PerZone met = i32x4_take(defenders, zulus);
    PerZone doubled = i32x4_take(&met, zulus);
    return (Fights){met, doubled};
}

// Z4 and Z5. Inside, then at the wall. Returns the defenders killed. Those who fight leave `idle`.
static inline PerZone fight_hand_to_hand(Game *game, int g, PerZone *idle) {
    ZoneGroup *zones = &game->groups[g];
    const Walls *walls = &game->tables->walls[g];
    PerZone inside = zones->inside, unopposed = i32x4_least(zulus_outside(zones), walls->frontage);
    roll_for_melee(game, g);
    FightResults in_open = {{0}, {0}, {0}};
    if (UNLIKELY(i32x4_any(inside > 0)))
        in_open = roll_fights(game, &game->tables->in_open, pair_off(idle, &inside),
                              game->dice[g].in_open, true);
    FightResults at_wall = roll_fights(game, &walls->at_wall, pair_off(idle, &unopposed),
                                       game->dice[g].at_wall, game->long_rolls);

    zones->passing = at_wall.passed + unopposed;
    zones->zulus -= in_open.zulus_dead + at_wall.zulus_dead;
    zones->inside -= in_open.zulus_dead;
    zones->losses += in_open.zulus_dead + at_wall.zulus_dead;
    game->breakthroughs += zones->passing;
    TELL(game, drift_1970_tell_zones, g, CUT_DOWN, in_open.zulus_dead + at_wall.zulus_dead);
    TELL(game, drift_1970_tell_zones, g, PASSED, zones->passing);
    return in_open.defenders_dead + at_wall.defenders_dead;
}

// Z5. The fallen are any of those who fought. Returns how many of them are officers.
static inline int officers_among_fallen(Game *game, int officers, int fought, int fallen) {
    int dead = 0;
    for (int i = 0; i < officers; i++)
        dead += rng_below(game->spare_rng, fought - i) < fallen - dead;
    game->work += officers;
    return dead;
}

// Takes the fallen from the garrison, and returns the riflemen among them.
static inline PerZone remove_fallen(Game *game, int g, PerZone fallen, PerZone fought,
                                    PerZone officers_fought) {
    TELL(game, drift_1970_tell_zones, g, DEFENDERS_FALLEN, fallen);
    if (UNLIKELY(i32x4_any((officers_fought > 0) & (fallen > 0)))) {
        ZoneSet post = game->groups[g].post;
        int officers = officers_among_fallen(game, i32x4_sum(officers_fought),
                                             i32x4_sum(i32x4_only(post, fought)),
                                             i32x4_sum(i32x4_only(post, fallen)));
        game->officers -= officers;
        fallen -= i32x4_put(post, officers);
        TELL(game, drift_1970_tell_garrison, OFFICERS_FALLEN, officers);
    }
    game->riflemen -= i32x4_sum(fallen);
    return fallen;
}

static inline void fight(Game *game, int g) {
    ZoneGroup *zones = &game->groups[g];
    PerZone defenders = riflemen_in(zones) + i32x4_put(zones->post, game->officers);
    cross_barricades(game->params, zones);

    // Z3. Moving first, the English fire now. In the turn of first contact they do not fire at all.
    ZoneSet zulus_first = {0};
    PerZone fired = {0};
    if (game->turn > game->params->volleys + 1) {
        zulus_first = zulus_move_first(game, g, defenders);
        fired = fire_at_will(game, g, ~zulus_first);
    }

    PerZone idle = defenders;
    PerZone fallen = fight_hand_to_hand(game, g, &idle);

    // Z4. Men already in melee were used first, then the unloaded, the loaded and the officers.
    PerZone fought = defenders - idle, wanted = fought;
    i32x4_take(&zones->engaged, &wanted);
    i32x4_take(&fired, &wanted);
    i32x4_take(&zones->empty, &wanted);
    i32x4_take(&zones->ready, &wanted);
    PerZone survivors = fought - wanted - remove_fallen(game, g, fallen, fought, wanted);

    // Z3. Moving second, they fire after the melee.
    if (UNLIKELY(i32x4_any(zulus_first)))
        fired += fire_at_will(game, g, zulus_first);

    // Whoever neither fought nor fired has had the turn to reload.
    zones->ready += zones->engaged + zones->empty;
    zones->empty = fired;
    zones->engaged = survivors;
}
