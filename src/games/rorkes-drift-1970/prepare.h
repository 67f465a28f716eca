// What is worked out once for all the games of a scenario.
#pragma once

#include "dice/lanes.h"
#include "games/rorkes-drift-1970/params.h"

// Zones are played in groups of four. Any spare places in the last group stay empty.
enum { MOST_GROUPS = MOST_ZONES / I32_LANES };

typedef I32x4 PerZone; // a number for each zone of a group; arithmetic works zone by zone
typedef I32x4 ZoneSet; // some of a group's zones, such as a comparison gives: see i32x4.h

// A pool of fights gives three counts packed in one value, at these bits.
enum { ZULUS_DEAD_AT = 0, DEFENDERS_DEAD_AT = 5, PASSED_AT = 10, COUNT_MASK = 31 };

// The most trials of each kind in one draw. Longer rows cost more to build than they save.
enum { SINGLES_AT_ONCE = 16, PAIRS_AT_ONCE = 8, SHOTS_AT_ONCE = 32 };

_Static_assert(SINGLES_AT_ONCE < 1 << DEFENDERS_DEAD_AT &&
                   2 * PAIRS_AT_ONCE < 1 << DEFENDERS_DEAD_AT,
               "each count of a draw must fit its bits");

// For the rifles, and for the fights in the open and at each wall.
enum { MOST_ROWS = SHOTS_AT_ONCE + 1 + (1 + MOST_ZONES) * (SINGLES_AT_ONCE + PAIRS_AT_ONCE + 2) };

// A pool for each zone of a group: where it begins among Tables.rows.
typedef PerZone ZonePools;

typedef struct {
    ZonePools one_to_one, two_to_one;
} FightPools;

typedef struct {
    PerZone frontage, firing_line;
    FightPools at_wall;
} Walls;

typedef struct {
    const Drift1970Params *params;
    int group_count;
    int waves;                  // in each assault
    int wave_size, large_waves; // the first `large_waves` have one Zulu more
    int test_at, large_test_at; // the losses that shake a wave of each size
    int rifle_groups;
    ZonePools rifles;
    Pool pistols, zulu_rifles;
    const LaneTable *morale_dice;
    FightPools in_open;
    Walls walls[MOST_GROUPS];
    LaneTable rows[MOST_ROWS];
    int row_count;
} Tables;
