// Setting the armies out.
#pragma once

#include "games/macduff-junior/map.h"

typedef struct {
    const UnitRow *row;
    int at;
} Placing;

// Units stand in the order in which they act, whatever the order of the scenario's list.
typedef struct {
    Frame frame;
    Placing units[MOST_UNITS];
    int count;
} Deployment;

// A bit for each side that counts from its right hand.
enum { HANDS = 4 };

// Returns false, having objected, if a unit has nowhere to stand.
bool macduff_deploy(const MacduffParams *params, const Map *map, int hands, Deployment sides[2],
                    Conflicts *conflicts);
