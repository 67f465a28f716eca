// A game's table as it is set up, in terms that a picture of any game on squares can use.
#pragma once

#include "rules/ruleset.h"

typedef enum { EASY_GROUND, ROUGH_GROUND, HARD_GROUND, CLOSED_GROUND } Roughness;

typedef struct {
    ShortText name, effects; // "wood" and "difficult, cover"
    Roughness roughness;
    bool blocks_sight, objective;
} Terrain;

typedef enum { FOOT_COUNTER, HORSE_COUNTER, MOUNTED_FOOT_COUNTER, GUN_COUNTER } CounterShape;

typedef struct {
    int side, column, row; // from 1 at the top left
    CounterShape shape;
    ShortText tag, name, type; // "A2", "garrison" and "regular infantry with rifles"
    int figures, full_strength;
    ShortText state;   // "in column, commander", or nothing
    ShortText arrival; // "on turn 4", or nothing if it starts on the table
} Counter;

struct TableLayout {
    int columns, rows;
    const Terrain *terrains;
    int terrain_count;
    const uint8_t *squares; // the terrain of each, row by row
    const Counter *counters;
    int counter_count;
    const char *homes[2]; // each side's edge: "north", "east", "south", "west" or "none"
    const char *note;     // for the small print
};
