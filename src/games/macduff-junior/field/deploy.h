// Where the units stand before the first turn.
#pragma once

#include "games/macduff-junior/field/map.h"

typedef struct {
    const UnitRow *row;
    int at; // for a late unit, its entry
} Placement;

// Units stand in the order in which they act, whatever the order of the scenario's list.
typedef struct {
    Viewpoint view;
    Placement units[MOST_UNITS];
    int count;
    int starters; // so many of the first begin on the table; the rest are late
} Deployment;

// Each side counts from its left or its right. A mirroring has a bit for each that does the latter.
enum { MIRRORINGS = 4 };

// Returns false, having added a conflict, if a unit has nowhere to stand.
bool macduff_deploy(const MacduffParams *params, const Map *map, int mirroring, Deployment sides[2],
                    Conflicts *conflicts);
