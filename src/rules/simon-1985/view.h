// All that a player can see across the table. Tactics are given this and their own men's records,
// and nothing else (S5).
#pragma once

#include "rules/simon-1985/field.h"

enum { NOBODY = -1, PLACE_BITS = 8, UNSEEN = INT32_MAX };

// Figures an inch apart are touching, and at twice that they stand beside each other.
enum { TOUCHING = INCH, BESIDE = 2 * TOUCHING };

typedef enum { IN_THE_OPEN, UNDER_COVER, CHARGING, FIGHTING } Posture;

typedef struct {
    Point at;
    Posture posture;
    bool covered;
    int number; // in his own side
} Figure;

typedef struct {
    const SkirmishParams *rules;
    const Field *field;
    const Tactics *tactics;
    int side;
    AreaSet worth_closing; // to the British: open areas, while anyone has yet to arrive
    int awaited;           // enemies yet to arrive
    bool storming;         // enough of the side are ready to charge
    int count, chargers;
    Figure enemies[MOST_MEN];
} View;

// An enemy's distance, squared, above his place in the view. The least is the nearest, without
// ties.
typedef int Sighting;

typedef struct {
    Sighting nearest, in_the_open, under_cover;
} Sightings;

ALWAYS_INLINE Sighting sighting_of(const View *view, Point from, int place) {
    return square_between(from, view->enemies[place].at) << PLACE_BITS | place;
}

ALWAYS_INLINE const Figure *figure_of(const View *view, Sighting sighting) {
    return &view->enemies[sighting & ((1 << PLACE_BITS) - 1)];
}

ALWAYS_INLINE int square_of(Sighting sighting) {
    return sighting >> PLACE_BITS;
}

ALWAYS_INLINE bool is_within(Sighting sighting, int distance) {
    return square_of(sighting) <= distance * distance;
}

ALWAYS_INLINE bool touches_enemy(const View *view, Point at) {
    bool touches = false;
    for (int i = 0; i < view->count; i++)
        touches |= within(at, view->enemies[i].at, TOUCHING);
    return touches;
}

ALWAYS_INLINE Sightings look_round(const View *view, Point from) {
    Sightings seen = {UNSEEN, UNSEEN, UNSEEN};
    for (int i = 0; i < view->count; i++) {
        Sighting sighting = sighting_of(view, from, i);
        Posture posture = view->enemies[i].posture;
        seen.nearest = least(seen.nearest, sighting);
        seen.in_the_open = least(seen.in_the_open, sighting | (-(posture != IN_THE_OPEN) & UNSEEN));
        seen.under_cover = least(seen.under_cover, sighting | (-(posture != UNDER_COVER) & UNSEEN));
    }
    return seen;
}

static inline Sighting nearest_charger(const View *view, Point from) {
    Sighting nearest = UNSEEN;
    for (int i = 0; i < view->count; i++)
        if (view->enemies[i].posture == CHARGING)
            nearest = least(nearest, sighting_of(view, from, i));
    return nearest;
}
