// The settings of Heliograph, turned into tables that a game can draw from.
#pragma once

#include "dice/pool.h"
#include "rules/heliograph/events.h"

// A handicap is what a Jock's wounds take off his rolls. With this one no shot of his can hit.
enum { HOPELESS = 2 * DIE_FACES };

// A handful of dice, rolled in one draw.
typedef struct {
    Table totals;
    int lowest;
} Handful;

// The Jocks' fire at one kind of target.
typedef struct {
    Pool hits[HOPELESS]; // by handicap
    int handicaps;       // how many of them leave a chance to hit
} Fire;

typedef struct {
    HeliographParams rules;
    EventTables events;
    Handful snipers, chargers, dashes, dash_dice, nerve_dice, melee_dice;
    Fire at_rush, at_snipers;
    Table sniper_hits, hit_harms; // for mask_roll()
    int least_harmful;            // the lowest d6 that is more than a scratch to a Jock who is shot
    Pool parting_shots;
    const Table *best_melee_roll; // by the number of Pathans in the fight
    Chance saved[2];              // by whether the Pathan is known to have a shield
} Heliograph;

void *heliograph_prepare(const Settings *settings, Workshop workshop);
void heliograph_play(void *prepared, Rng *rng, const Narrator *narrator, GameResult *result);

ALWAYS_INLINE int roll_handful(Rng *rng, Handful dice) {
    return dice.lowest + (int)table_draw(rng, dice.totals);
}
