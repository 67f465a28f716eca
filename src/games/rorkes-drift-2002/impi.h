// The Zulu army, as it stands on the table.
#pragma once

#include "games/rorkes-drift-2002/garrison.h"

typedef struct {
    int strength, distance;
    int lane;  // the zone by which it comes on
    int place; // what it attacks: its lane, until it is inside
    bool inside, has_shifted;
} Unit;

typedef struct {
    Mask at[PLACES], in_contact, pinned; // units
    Mask in_sight, close; // units that the British can fire at, and those of them at close range
    int warriors[PLACES];
    Mask threatened, trodden; // places that units make for, and lanes that they have been in
    int frontage[ZONES];      // warriors who may still attack through each zone this turn
    int snipers[ZONES], sniper_count;
    int points, indunas;
    int lost, checks_passed; // in this attack
    Unit units[MOST_UNITS];
} Impi;

static inline void count_warriors(Impi *impi, int place, int more) {
    impi->warriors[place] += more;
    impi->threatened = (impi->threatened & ~BIT(place)) | (Mask)(impi->warriors[place] > 0)
                                                              << place;
}

static inline void place_unit(Impi *impi, int id, int place) {
    Unit *unit = &impi->units[id];
    impi->at[unit->place] &= ~BIT(id);
    count_warriors(impi, unit->place, -unit->strength);
    unit->place = place;
    impi->at[place] |= BIT(id);
    count_warriors(impi, place, unit->strength);
}

// Returns how many fell, since a unit cannot lose more than it has.
static inline int remove_warriors(Impi *impi, int id, int hits) {
    Unit *unit = &impi->units[id];
    int fallen = least(hits, unit->strength);
    unit->strength -= fallen;
    impi->lost += fallen;
    impi->warriors[unit->place] -= fallen;
    // A branch, since it is rare, and the next group can then choose without awaiting these dice.
    if (UNLIKELY(unit->strength == 0)) {
        impi->at[unit->place] &= ~BIT(id);
        impi->threatened &= ~((Mask)(impi->at[unit->place] == 0) << unit->place);
    }
    return fallen;
}

static inline Mask in_contact_at(const Impi *impi, int place) {
    return impi->at[place] & impi->in_contact;
}

// The snipers are counted lane by lane.
static inline int lane_of_sniper(const Impi *impi, int number) {
    int lane = 0;
    for (int zone = 0; zone < ZONES - 1; zone++) {
        number -= impi->snipers[zone];
        lane += number >= 0;
    }
    return lane;
}
