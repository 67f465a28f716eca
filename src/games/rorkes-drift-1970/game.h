// The state of one game. Figures are counted by zone, and each rule is applied to a group of four
// zones at once, so i32x4_only(some, count) stands in for "if the zone is one of these".
#pragma once

#include "dice/members.h"
#include "games/rorkes-drift-1970/prepare.h"

typedef struct {
    PerZone zulus;                     // all of them
    PerZone passing, crossing, inside; // those who are no longer outside, by how far they have come
    PerZone ready, empty, engaged;     // riflemen: loaded, unloaded and in melee
    PerZone losses, test_at;           // of the wave
    PerZone morale_roll;               // made as the wave forms, and hidden until it tests
    ZoneSet tested, on_last_round;     // the wave's morale
    ZoneSet post;                      // where the officers stand
} ZoneGroup;

// The dice of a group of zones for one turn. Each has its purpose, and is rolled whether or not it
// is needed, so that variants of a game keep the same luck after they have begun to differ.
typedef struct {
    LaneWords fire[2];                // RIFLES and SUNDRY
    LaneWords in_open[2], at_wall[2]; // one to one, and two to one
} TurnDice;

enum { RIFLES, SUNDRY };
enum { PISTOLS, FIRST_MOVE, ZULU_RIFLES, ZULU_RIFLES_VICTIM }; // the lanes of SUNDRY

typedef struct Story Story;

typedef struct {
    const Tables *tables;
    const Drift1970Params *params;
    Story *story;                    // NULL in a batch
    LaneRng *game_rng, *assault_rng; // the first only starts the second afresh
    Rng *target_rng;                 // for the choice of zones
    Rng *spare_rng;                  // for the few rolls that have no place in TurnDice
    int group_count;                 // these two are those of the tables, but known to the compiler
    bool long_rolls;
    TurnDice *dice; // for each group
    ZoneGroup *groups;

    int riflemen, officers; // all who live
    int reserve;
    int zulu_dead_figures, english_dead_figures; // not yet spent
    int turn;                                    // of this assault, from 1
    int zulu_rifle_hits;                         // of their next shots
    int work;

    int assaults, turns, riflemen_returned;
    PerZone zulus_killed, waves_tested, breakthroughs; // summed only at the end
} Game;

static inline PerZone zulus_outside(const ZoneGroup *zones) {
    return zones->zulus - (zones->passing + zones->crossing + zones->inside);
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
        zulus += game->groups[g].zulus;
    return i32x4_any(zulus > 0);
}
