// What is worked out once for all the games of a scenario.
#pragma once

#include "base/quad.h"
#include "dice/pool.h"
#include "rules/rorkes-drift-1970/params.h"

// Zones are played four at a time, one in each lane of a Quad; four such zones are a front. Lanes
// past the last zone stay empty, and so nothing happens in them.
enum { MOST_FRONTS = MOST_ZONES / LANES };

// A pool of fights gives three counts packed in one value, at these bits.
enum { ZULUS_DEAD_AT = 0, DEFENDERS_DEAD_AT = 8, PASSED_AT = 16, COUNT_MASK = 255 };

// A pool for each zone of a front.
typedef struct {
    const Table *rows[LANES];
    Quad most;
} Pools;

typedef struct {
    Pools one_to_one, two_to_one;
} FightPools;

typedef struct {
    Quad frontage, firing_line;
    FightPools at_wall;
} Walls;

typedef struct {
    const DriftParams *params;
    int front_count;
    int waves;                  // in each assault
    int wave_size, large_waves; // the first `large_waves` have one Zulu more
    int test_at, large_test_at; // the losses that shake a wave of each size
    int rifle_groups;
    Pools rifles;
    Pool pistols, zulu_rifles;
    Table morale_dice;
    FightPools in_open;
    Walls walls[MOST_FRONTS];
} Tables;

void *drift_prepare(const Settings *settings, Workshop workshop);
