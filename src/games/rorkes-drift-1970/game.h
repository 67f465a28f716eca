// The state of one game. Figures are counted by zone, and each rule is applied to a group of four
// zones at once, so i32x4_only(some, count) stands in for "if the zone is one of these".
#pragma once

#include "dice/members.h"
#include "games/rorkes-drift-1970/prepare.h"

typedef struct {
    PerZone outside, passing, crossing, inside; // Zulus, by how far they have come
    PerZone ready, empty, engaged;              // riflemen: loaded, unloaded and in melee
    PerZone losses, test_at;                    // of the wave
    PerZone morale_roll;                        // made as the wave forms, and hidden until it tests
    ZoneSet tested, on_last_round;              // the wave's morale
    ZoneSet post;                               // where the officers stand
} ZoneGroup;

typedef struct Story Story;

typedef struct {
    const Tables *tables;
    const Drift1970Params *params;
    Story *story; // NULL in a batch
    Rng *rng;
    LaneRng *zone_rng; // for what every zone rolls at once
    int group_count;
    ZoneGroup *groups;

    int riflemen, officers; // all who live
    int reserve;
    int zulu_dead_figures, english_dead_figures; // not yet spent
    int turn;                                    // of this assault, from 1
    int work;

    int assaults, turns, riflemen_returned;
    PerZone zulus_killed, waves_tested, breakthroughs; // summed only at the end
} Game;

static inline PerZone zulus_in(const ZoneGroup *zones) {
    return zones->outside + zones->passing + zones->crossing + zones->inside;
}

static inline PerZone riflemen_in(const ZoneGroup *zones) {
    return zones->ready + zones->empty + zones->engaged;
}

// The zones of group `g` whose numbers are in the mask.
static inline ZoneSet zones_among(Mask numbers, int g) {
    return i32x4_from_bits(numbers >> g * I32_LANES);
}

static inline int defenders_alive(const Game *game) {
    return game->riflemen + game->officers;
}

static inline bool under_attack(const Game *game) {
    PerZone zulus = {0};
    for (int g = 0; g < game->group_count; g++)
        zulus += zulus_in(&game->groups[g]);
    return i32x4_any(zulus > 0);
}
