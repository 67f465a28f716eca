// The settings of Heliograph, turned into tables that a game can draw from.
#pragma once

#include "dice/mixed_pool.h"
#include "dice/pool.h"
#include "games/heliograph/events.h"
#include "games/heliograph/jock.h"
#include "rules/play.h"

// A pool of shots counts harms in ones, and scratches in these.
enum { ONE_SCRATCH = 1 << 16 };

// A handful of dice, rolled in one draw.
typedef struct {
    Table totals;
    int lowest;
} Handful;

// The Jocks' fire at one kind of target.
typedef struct {
    const MixedPool *hits[HOPELESS / 2]; // for handicaps 0 and 1, 2 and 3, and so on
    int pairs;                           // how many of those leave a chance to hit; at least one
} Fire;

typedef struct {
    HeliographParams rules;
    EventTables events;
    Handful snipers, chargers, dashes, dash_dice, nerve_dice, melee_dice;
    FiringLine one_jock_with[HOPELESS + 1]; // by handicap
    Fire at_rush, at_snipers;
    Table sniper_shots;
    Chance out_if_harmed;
    Pool parting_shots;
    const Table *best_melee_roll; // by the number of Pathans in the fight
    Chance saved[2];              // by whether the Pathan is known to have a shield
} Heliograph;

void *heliograph_prepare(const Settings *settings, PrepareContext context);
DECLARE_PLAY(heliograph_play);

static inline int roll_handful(Rng *rng, Handful dice) {
    return dice.lowest + (int)table_draw(rng, dice.totals);
}
