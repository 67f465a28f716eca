// Rifles and pistols, on both sides.
#pragma once

#include "games/rorkes-drift-1970/game.h"

static inline int pistol_shots(const Game *game) {
    const Drift1970Params *params = game->params;
    int cycle = params->pistol.firing_turns + params->pistol.reload_turns;
    bool loaded = (game->turn - 1) % cycle < params->pistol.firing_turns;
    return loaded * game->officers * params->pistol.shots;
}

static inline int roll_shots(Game *game, Pool pool, int shots) {
    if (UNLIKELY(shots > pool.most))
        game->work += shots / pool.most;
    return pool_roll(game->rng, pool, shots);
}

// `riflemen` fire in each zone, and so do the officers if their post is in the mask `zones`.
static inline void fire(Game *game, int f, I32x4 zones, I32x4 riflemen) {
    Front *front = &game->fronts[f];
    I32x4 hits = zones & front->post & roll_shots(game, game->tables->pistols, pistol_shots(game));
    while (UNLIKELY(i32x4_any(riflemen > SHOTS_AT_ONCE)))
        hits += draw_some(game, game->tables->rifles, SHOTS_AT_ONCE, &riflemen);
    hits += draw(game, game->tables->rifles, riflemen);

    // Those on the barricade are shot first, then those inside, then those outside.
    I32x4 killed = i32x4_least(hits, front->crossing + front->inside + front->outside);
    i32x4_take(&front->crossing, &hits);
    i32x4_take(&front->inside, &hits);
    i32x4_take(&front->outside, &hits);
    front->losses += killed;
    NOTE(game, fronts[f].shot, killed);
}

// The men of the first volley fire again, and ready men fill any gaps in their ranks.
static inline void fire_volley(Game *game, int f) {
    Front *front = &game->fronts[f];
    I32x4 active = zulus_in(front) > 0;
    I32x4 gaps = (game->tables->walls[f].firing_line - front->empty) & active;
    front->empty += i32x4_take(&front->ready, &gaps);
    fire(game, f, active, front->empty & active);
}

// Ready men in the mask `zones` fire, as far as the ranks allow. Returns how many, who are now
// counted nowhere until the caller places them.
static inline I32x4 fire_at_will(Game *game, int f, I32x4 zones) {
    I32x4 room = game->tables->walls[f].firing_line & zones;
    I32x4 firing = i32x4_take(&game->fronts[f].ready, &room);
    fire(game, f, zones, firing);
    return firing;
}

// Counts `place` along each zone's `men`, and removes the man on whom the count ends, if any.
static inline void strike_among(I32x4 *men, I32x4 *place) {
    I32x4 struck = (*place >= 0) & (*place < *men);
    *place -= *men;
    *men -= struck & 1;
}

static inline void kill_any_defender(Game *game) {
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
        I32x4 place_in_zone = place - i32x4_sums_before(riflemen_in(front));
        place -= i32x4_sum(riflemen_in(front));
        strike_among(&front->ready, &place_in_zone);
        strike_among(&front->empty, &place_in_zone);
        strike_among(&front->engaged, &place_in_zone);
    }
}

static inline void fire_zulu_rifles(Game *game) {
    int hits = roll_shots(game, game->tables->zulu_rifles, game->tables->rifle_groups);
    for (; hits > 0 && defenders_alive(game) > 0; hits--) {
        kill_any_defender(game);
        game->work++;
    }
}
