// What is worked out once for all the games of a scenario.
#pragma once

#include "dice/lanes.h"
#include "games/rorkes-drift-1970/params.h"

// Zones are played in groups of four. Any spare places in the last group stay empty.
enum { MOST_GROUPS = MOST_ZONES / I32_LANES };

typedef I32x4 PerZone; // a number for each zone of a group; arithmetic works zone by zone
typedef I32x4 ZoneSet; // some of a group's zones, such as a comparison gives: see i32x4.h

// A pool of fights gives three counts packed in one value, at these bits. The highest is the one
// that best follows the luck of the draw, so it is the one that matters most.
enum { ZULUS_DEAD_AT = 0, PASSED_AT = 5, DEFENDERS_DEAD_AT = 11 };

// The most trials of each kind in one draw. Longer rows cost more to build than they save.
enum { SINGLES_AT_ONCE = 16, PAIRS_AT_ONCE = 8, SHOTS_AT_ONCE = 32 };

_Static_assert(SINGLES_AT_ONCE + PAIRS_AT_ONCE < 1 << PASSED_AT &&
                   SINGLES_AT_ONCE + 2 * PAIRS_AT_ONCE < 1 << (DEFENDERS_DEAD_AT - PASSED_AT),
               "each count must fit its bits, when a draw of each kind is added");

// The columns in a row of a pool, as powers of two. No sum of shots or of 2d6 is left rare.
enum { SHOT_BITS = 6, FIGHT_BITS = 8 };

_Static_assert(SHOTS_AT_ONCE < 1 << SHOT_BITS, "each number of hits needs a column");

typedef struct {
    LanePool one_to_one[I32_LANES], two_to_one[I32_LANES]; // for each zone of a group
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
    bool long_rolls; // whether any fire, or the fights at a wall, can be too many for one draw
    LanePool rifles, pistols, zulu_rifles, morale_dice;
    FightPools in_open;
    Walls walls[MOST_GROUPS];
} Tables;
