// "Fire": rifles and pistols, on both sides.
#pragma once

#include "games/rorkes-drift-1970/rolls.h"
#include "games/rorkes-drift-1970/story.h"

// The officers fire for some turns running, and then stop to reload.
static inline int pistol_shots(const Game *game) {
    const Drift1970Params *params = game->params;
    int cycle = params->pistol.firing_turns + params->pistol.reload_turns;
    bool loaded = (game->turn - 1) % cycle < params->pistol.firing_turns;
    return if_else(loaded, game->officers * params->pistol.shots, 0);
}

// These `riflemen` fire, and so do the officers if their post is among the zones `firing`.
static inline void fire(Game *game, int g, ZoneSet firing, PerZone riflemen) {
    ZoneGroup *zones = &game->groups[g];
    int pistol_hits = roll_hits(game, game->tables->pistols, pistol_shots(game));
    PerZone hits = i32x4_put(firing & zones->post, pistol_hits);
    add_rifle_hits(game, riflemen, &hits);

    // Those on the barricade are shot first, then those inside, then those outside.
    PerZone killed = i32x4_least(hits, zones->crossing + zones->inside + zones->outside);
    i32x4_take(&zones->crossing, &hits);
    i32x4_take(&zones->inside, &hits);
    i32x4_take(&zones->outside, &hits);
    zones->losses += killed;
    TELL(game, drift_1970_tell_zones, g, SHOT, killed);
}

// The men of the first volley fire again, and ready men fill any gaps in their ranks.
static inline void fire_volley(Game *game, int g) {
    ZoneGroup *zones = &game->groups[g];
    ZoneSet attacked = zulus_in(zones) > 0;
    PerZone gaps = i32x4_only(attacked, game->tables->walls[g].firing_line - zones->empty);
    zones->empty += i32x4_take(&zones->ready, &gaps);
    fire(game, g, attacked, i32x4_only(attacked, zones->empty));
}

// Ready men in the zones `firing` fire, as far as the ranks allow. Returns how many, who are now
// counted nowhere until the caller places them.
static inline PerZone fire_at_will(Game *game, int g, ZoneSet firing) {
    PerZone room = i32x4_only(firing, game->tables->walls[g].firing_line);
    PerZone riflemen = i32x4_take(&game->groups[g].ready, &room);
    fire(game, g, firing, riflemen);
    return riflemen;
}

// Counts `place` along each zone's `men`, and removes the man on whom the count ends, if any.
static inline void strike_among(PerZone *men, PerZone *place) {
    ZoneSet struck = (*place >= 0) & (*place < *men);
    *place -= *men;
    *men -= i32x4_put(struck, 1);
}

// The victim is counted off along the officers, then the reserve, then each zone's riflemen.
static inline void kill_any_defender(Game *game) {
    int place = rng_below(game->rng, defenders_alive(game)) - game->officers;
    bool officer = place < 0;
    game->officers -= officer;
    game->riflemen -= !officer;
    TELL(game, drift_1970_tell_garrison, officer ? OFFICERS_SNIPED : RIFLEMEN_SNIPED, 1);

    bool in_reserve = !officer && place < game->reserve;
    place -= game->reserve;
    game->reserve -= in_reserve;
    for (int g = 0; g < game->group_count; g++) {
        ZoneGroup *zones = &game->groups[g];
        PerZone place_in_zone = place - i32x4_sums_before(riflemen_in(zones));
        place -= i32x4_sum(riflemen_in(zones));
        strike_among(&zones->ready, &place_in_zone);
        strike_among(&zones->empty, &place_in_zone);
        strike_among(&zones->engaged, &place_in_zone);
    }
}

static inline void fire_zulu_rifles(Game *game) {
    int hits = roll_hits(game, game->tables->zulu_rifles, game->tables->rifle_groups);
    for (; hits > 0 && defenders_alive(game) > 0; hits--) {
        kill_any_defender(game);
        game->work++;
    }
}
