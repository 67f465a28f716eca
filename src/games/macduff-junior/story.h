// The battle report, and the pictures of the table.
#pragma once

#include "games/macduff-junior/game.h"

struct Story {
    const Game *game;
    const Narrator *narrator;
    const Unit *movers[MOST_UNITS]; // to be told of in one sentence
    int mover_count;
};

void macduff_tell_turn(Story *story, int turn);
void macduff_tell_card(Story *story, int first);
void macduff_tell_joker(Story *story, const Unit *unit, int actions, bool rallies);
void macduff_tell_idle_joker(Story *story, const Force *force);
void macduff_tell_arrival_roll(Story *story, const Unit *first, int roll); // the first of its row
void macduff_tell_arrival(Story *story, const Unit *unit, int entry);      // or that it still waits
void macduff_tell_marker(Story *story, const Unit *unit, MarkerKind kind);
void macduff_tell_wounded(Story *story, const Unit *unit, const int *effects);
void macduff_tell_formation(Story *story, const Unit *unit);
void macduff_tell_move(Story *story, const Unit *unit, bool withdraws);
void macduff_tell_volley(Story *story, const Unit *unit, const Unit *target, bool close,
                         const int *hits, const Mask *victims);
void macduff_tell_charge(Story *story, const Unit *unit, const Unit *target);
void macduff_tell_melee(Story *story, Unit *const *units, int count, const int *figures,
                        const int *losses);
void macduff_tell_stand(Story *story, const Unit *unit);
void macduff_tell_retreat(Story *story, const Unit *unit, int from);
void macduff_tell_destroyed(Story *story, const Unit *unit);
void macduff_tell_moves(Story *story, int side); // any not yet told
void macduff_tell_army_test(Story *story, int side, int in_order, bool passed, ArmyState state);
void macduff_tell_ending(Story *story, Outcome outcome);

// Draws the map with a key to the units; at the start, with one to the ground as well.
void macduff_tell_table(Story *story, bool at_start);
void macduff_sketch(void *prepared, const Narrator *narrator);
TableLayout macduff_lay_out(void *prepared, Arena *memory);

ShortText macduff_unit_name(const Unit *unit);      // "A2 infantry"
ShortText macduff_when_due(const UnitRow *row);     // "on turn 4", "on a roll of 5+ from turn 2"
ShortText macduff_effects_of(const Ground *ground); // "broken, cover"
const char *macduff_formation(const Unit *unit);    // "in column", or nothing if it is deployed
