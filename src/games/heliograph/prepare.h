// The settings of Heliograph, turned into tables that a game can draw from.
#pragma once

#include "dice/mixed_pool.h"
#include "dice/shots.h"
#include "games/heliograph/events.h"
#include "games/heliograph/jock.h"

// The Jocks' fire at one kind of target.
typedef struct {
    const MixedPool *hits[HOPELESS / 2]; // for handicaps 0 and 1, 2 and 3, and so on
    int pairs;                           // how many of those leave a chance to hit; at least one
} VolleyTables;

typedef struct {
    HeliographParams params;
    EventTables events;
    PreparedDice pathans[FIGHT_KINDS]; // how many come
    PreparedDice dashes, melee_dice;
    const Chance *nerve_to_dash, *nerve_to_stay;         // by the number of Pathans
    FiringLine change_in_line[HOPELESS + 1][HARM_COUNT]; // by the wounds that he had
    VolleyTables at_rush, at_snipers;
    Table sniper_shots;
    Chance out_if_harmed;
    const MixedPool *parting_shots; // shots that may harm; harmless ones that may scratch
    const Table *best_melee_roll;   // by the number of Pathans in the fight
    Chance saved[2];                // by whether the Pathan is known to have a shield
} Tables;
