// The settings of Heliograph, turned into tables that a game can draw from.
#pragma once

#include "dice/mixed_pool.h"
#include "dice/pool.h"
#include "dice/shots.h"
#include "games/heliograph/events.h"
#include "games/heliograph/jock.h"

// A pool of shots counts harms in ones, and scratches in these: see roll_parting_shots().
enum { ONE_SCRATCH = 1 << 16 };

// The Jocks' fire at one kind of target.
typedef struct {
    const MixedPool *hits[HOPELESS / 2]; // for handicaps 0 and 1, 2 and 3, and so on
    int pairs;                           // how many of those leave a chance to hit; at least one
} VolleyTables;

typedef struct {
    HeliographParams params;
    EventTables events;
    PreparedDice snipers, chargers, dashes, dash_dice, nerve_dice, melee_dice;
    FiringLine one_jock_with[HOPELESS + 1]; // by handicap
    VolleyTables at_rush, at_snipers;
    Table sniper_shots;
    Chance out_if_harmed;
    Pool parting_shots;
    const Table *best_melee_roll; // by the number of Pathans in the fight
    Chance saved[2];              // by whether the Pathan is known to have a shield
} Tables;

// Rolls a shot for each Pathan, and a wound die for each hit. Returns the hits that do harm.
static inline int roll_parting_shots(Rng *rng, const Tables *tables, int pathans, int *scratches) {
    int both = pool_roll(rng, tables->parting_shots, pathans);
    *scratches = both / ONE_SCRATCH;
    return both & (ONE_SCRATCH - 1);
}
