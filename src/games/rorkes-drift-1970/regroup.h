// "Regrouping": the officers, the spare riflemen and unopposed Zulus change zones.
#pragma once

#include "games/rorkes-drift-1970/story.h"

// Orders zones by `merit`, and the earlier above the later, so that no two rank alike.
static inline PerZone rank_zones(int g, PerZone merit) {
    return merit * MOST_ZONES - (g * I32_LANES + (PerZone){0, 1, 2, 3});
}

// Turns each group's ranks into a ZoneSet, which has only the highest zone of all.
static inline void pick_highest(const Game *game, PerZone *ranks) {
    PerZone highest = ranks[0];
    for (int g = 1; g < game->group_count; g++)
        highest = i32x4_greatest(highest, ranks[g]);
    for (int g = 0; g < game->group_count; g++)
        ranks[g] = (ranks[g] == highest) & i32x4_is_highest(highest);
}

// Zones without Zulus rank below all that have some.
static inline PerZone rank_by_need(const Game *game, int g) {
    PerZone zulus = game->groups[g].zulus, need = zulus - riflemen_in(&game->groups[g]);
    return rank_zones(g, need) + i32x4_put(zulus == 0, INT32_MIN / 2);
}

// The officers go where the Zulus' lead in numbers is greatest.
static inline void post_officers(Game *game) {
    PerZone neediest[MOST_GROUPS] = {{0}};
    for (int g = 0; g < game->group_count; g++)
        neediest[g] = rank_by_need(game, g);
    pick_highest(game, neediest);
    for (int g = 0; g < game->group_count; g++)
        game->groups[g].post = neediest[g];
}

// The reserve, and the riflemen who have nobody left to fight, join the officers.
static inline void reinforce_post(Game *game) {
    PerZone loaded = i32x4_of(game->reserve), unloaded = {0};
    game->reserve = 0;
    for (int g = 0; g < game->group_count; g++) {
        ZoneGroup *zones = &game->groups[g];
        ZoneSet quiet = zones->zulus == 0;
        loaded += i32x4_total(i32x4_only(quiet, zones->ready));
        unloaded += i32x4_total(i32x4_only(quiet, zones->empty + zones->engaged));
        zones->ready = i32x4_except(quiet, zones->ready);
        zones->empty = i32x4_except(quiet, zones->empty);
        zones->engaged = i32x4_except(quiet, zones->engaged);
    }
    for (int g = 0; g < game->group_count; g++) {
        ZoneGroup *zones = &game->groups[g];
        zones->ready += i32x4_only(zones->post, loaded);
        zones->empty += i32x4_only(zones->post, unloaded);
        TELL(game, drift_1970_tell_zones, g, REINFORCEMENTS,
             i32x4_only(zones->post, loaded + unloaded));
    }
}

static inline PerZone unopposed_inside(const ZoneGroup *zones) {
    return i32x4_only((riflemen_in(zones) == 0) & ~zones->post, zones->inside);
}

// Zulus who are inside and face nobody turn on the largest body of riflemen.
static inline void gather_unopposed_zulus(Game *game) {
    PerZone roaming = {0}, strongest[MOST_GROUPS] = {{0}};
    for (int g = 0; g < game->group_count; g++)
        roaming += unopposed_inside(&game->groups[g]);
    if (!UNLIKELY(i32x4_any(roaming > 0)))
        return;
    for (int g = 0; g < game->group_count; g++)
        strongest[g] = rank_zones(g, riflemen_in(&game->groups[g]));
    pick_highest(game, strongest);
    for (int g = 0; g < game->group_count; g++) {
        ZoneGroup *zones = &game->groups[g];
        ZoneSet target = game->riflemen > 0 ? strongest[g] : zones->post;
        PerZone arriving = i32x4_only(target, i32x4_total(roaming));
        PerZone change = arriving - unopposed_inside(zones);
        zones->inside += change;
        zones->zulus += change;
        TELL(game, drift_1970_tell_zones, g, ZULUS_ARRIVED, arriving);
    }
}

static inline void regroup(Game *game) {
    post_officers(game);
    reinforce_post(game);
    gather_unopposed_zulus(game);
}
