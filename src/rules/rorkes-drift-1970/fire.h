// Rifles and pistols, on both sides.
#pragma once

#include "rules/rorkes-drift-1970/game.h"

ALWAYS_INLINE int pistol_shots(const Game *game) {
    const DriftParams *params = game->params;
    int cycle = params->pistol.firing_turns + params->pistol.reload_turns;
    bool loaded = (game->turn - 1) % cycle < params->pistol.firing_turns;
    return loaded * game->officers * params->pistol.shots;
}

ALWAYS_INLINE int roll_shots(Game *game, Pool pool, int shots) {
    if (UNLIKELY(shots > pool.most))
        game->work += shots / pool.most;
    return pool_roll(game->rng, pool, shots);
}

// `riflemen` fire in each zone, and so do the officers if their post is in the mask `zones`.
ALWAYS_INLINE void fire(Game *game, int f, Quad zones, Quad riflemen) {
    Front *front = &game->fronts[f];
    Quad hits = zones & front->post & roll_shots(game, game->tables->pistols, pistol_shots(game));
    while (UNLIKELY(quad_any(riflemen > SHOTS_AT_ONCE)))
        hits += draw_some(game, game->tables->rifles, SHOTS_AT_ONCE, &riflemen);
    hits += draw(game, game->tables->rifles, riflemen);

    // Those on the barricade are shot first, then those inside, then those outside.
    Quad killed = quad_least(hits, front->crossing + front->inside + front->outside);
    quad_take(&front->crossing, &hits);
    quad_take(&front->inside, &hits);
    quad_take(&front->outside, &hits);
    front->losses += killed;
    NOTE(game, fronts[f].shot, killed);
}

// The men of the first volley fire again, and ready men fill any gaps in their ranks.
ALWAYS_INLINE void fire_volley(Game *game, int f) {
    Front *front = &game->fronts[f];
    Quad active = zulus_in(front) > 0;
    Quad gaps = (game->tables->walls[f].firing_line - front->empty) & active;
    front->empty += quad_take(&front->ready, &gaps);
    fire(game, f, active, front->empty & active);
}

// Ready men in the mask `zones` fire, as far as the ranks allow. Returns how many, who are now
// counted nowhere until the caller places them.
ALWAYS_INLINE Quad fire_at_will(Game *game, int f, Quad zones) {
    Quad room = game->tables->walls[f].firing_line & zones;
    Quad firing = quad_take(&game->fronts[f].ready, &room);
    fire(game, f, zones, firing);
    return firing;
}

// Counts `place` along each zone's `men`, and removes the man on whom the count ends, if any.
ALWAYS_INLINE void strike_among(Quad *men, Quad *place) {
    Quad struck = (*place >= 0) & (*place < *men);
    *place -= *men;
    *men -= struck & 1;
}

ALWAYS_INLINE void kill_any_defender(Game *game) {
    int place = rng_below(game->rng, defenders_alive(game)) - game->officers;
    bool officer = place < 0;
    game->officers -= officer;
    game->riflemen -= !officer;
    NOTE(game, officers_sniped, officer);
    NOTE(game, riflemen_sniped, !officer);

    bool in_reserve = !officer && place < game->reserve;
    place -= game->reserve;
    game->reserve -= in_reserve;
    for (int f = 0; f < game->front_count; f++) {
        Front *front = &game->fronts[f];
        Quad place_in_zone = place - quad_sums_before(riflemen_in(front));
        place -= quad_sum(riflemen_in(front));
        strike_among(&front->ready, &place_in_zone);
        strike_among(&front->empty, &place_in_zone);
        strike_among(&front->engaged, &place_in_zone);
    }
}

ALWAYS_INLINE void fire_zulu_rifles(Game *game) {
    int hits = roll_shots(game, game->tables->zulu_rifles, game->tables->rifle_groups);
    for (; hits > 0 && defenders_alive(game) > 0; hits--) {
        kill_any_defender(game);
        game->work++;
    }
}
