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
// Returns the Zulus killed. Those who are just breaking through cannot be hit.
static inline PerZone fire(Game *game, int g, ZoneSet firing, PerZone riflemen) {
    ZoneGroup *zones = &game->groups[g];
    int pistol_hits = roll_hits(game, game->tables->pistols, pistol_shots(game),
                                game->dice[g].fire[SUNDRY][PISTOLS]);
    PerZone hits = i32x4_put(firing & zones->post, pistol_hits);
    add_rifle_hits(game, g, riflemen, &hits);

    PerZone killed = i32x4_least(hits, zones->zulus - zones->passing);
    zones->zulus -= killed;
    zones->losses += killed;
    TELL(game, drift_1970_tell_zones, g, SHOT, killed);
    return killed;
}

// The men of the first volley fire again, and ready men fill any gaps in their ranks.
static inline void fire_volley(Game *game, int g) {
    ZoneGroup *zones = &game->groups[g];
    ZoneSet attacked = zones->zulus > 0;
    PerZone gaps = i32x4_only(attacked, game->tables->walls[g].firing_line - zones->empty);

    // Shots at nobody do no harm, and counting them spares this volley the wait for the last.
    PerZone riflemen = i32x4_least(zones->ready + zones->empty, game->tables->walls[g].firing_line);
    if (game->long_rolls)
        riflemen = i32x4_only(attacked, riflemen);
    zones->empty += i32x4_take(&zones->ready, &gaps);
    fire(game, g, attacked, riflemen);
}

// Ready men in the zones `firing` fire, as far as the ranks allow. Returns how many, who are now
// counted nowhere until the caller places them.
static inline PerZone fire_at_will(Game *game, int g, ZoneSet firing) {
    PerZone room = i32x4_only(firing, game->tables->walls[g].firing_line);
    PerZone riflemen = i32x4_take(&game->groups[g].ready, &room);
    PerZone killed = fire(game, g, firing, riflemen);

    // Those on the barricade are shot first, then those inside, then those outside.
    i32x4_take(&game->groups[g].crossing, &killed);
    i32x4_take(&game->groups[g].inside, &killed);
    return riflemen;
}

// Counts `place` along each zone's `men`, and removes the man on whom the count ends, if any.
static inline void strike_among(PerZone *men, PerZone *place) {
    ZoneSet struck = (*place >= 0) & (*place < *men);
    *place -= *men;
    *men -= i32x4_put(struck, 1);
}

// The victim is counted off along the officers, then the reserve, then each zone's riflemen.
static inline void kill_any_defender(Game *game, int32_t dice) {
    int place = word_below(dice, defenders_alive(game)) - game->officers;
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

// Rolled a turn ahead, so that the processor learns of a hit before it has guessed far past it.
static inline void roll_for_zulu_rifles(Game *game) {
    game->zulu_rifle_hits = roll_hits(game, game->tables->zulu_rifles, game->tables->rifle_groups,
                                      game->dice[0].fire[SUNDRY][ZULU_RIFLES]);
}

static inline void fire_zulu_rifles(Game *game) {
    int32_t dice = game->dice[0].fire[SUNDRY][ZULU_RIFLES_VICTIM];
    for (int hits = game->zulu_rifle_hits; hits > 0 && defenders_alive(game) > 0; hits--) {
        kill_any_defender(game, hits == 1 ? dice : spare_word(game));
        game->work++;
    }
    roll_for_zulu_rifles(game);
}
