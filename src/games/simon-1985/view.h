// All that a player can see across the table. Tactics are given this and their own men's records,
// and nothing else (S5).
#pragma once

#include "games/simon-1985/field.h"

// Figures an inch apart are touching, and at twice that they stand beside each other.
enum { TOUCHING = INCH, BESIDE = 2 * TOUCHING };

typedef enum { IN_THE_OPEN, UNDER_COVER, CHARGING, FIGHTING, POSTURES } Posture;

typedef struct {
    Point at;
    Posture posture;
    bool covered;
    int number; // in his own side
} Figure;

enum { VECTORS_OF_MEN = VECTORS_FOR(MOST_MEN) };

// One side's figures, in the order of coming on.
typedef struct {
    int count, chargers;
    uint64_t changes; // so far, to tell whether an earlier look still holds
    // Four at a time, for searching: where each stands, and then his place if he is on the table,
    // and if he is in each posture. All other lanes hold UNSEEN.
    I32x4 at[VECTORS_OF_MEN], present[VECTORS_OF_MEN], in_posture[POSTURES][VECTORS_OF_MEN];
    Figure figures[MOST_MEN];
} VisibleForce;

enum { BEYOND_REACH = 1 << 20 };

// A side's tactics for firing and charging, reduced to numbers before the game begins.
typedef struct {
    int aim[2][2][2];   // by whether the man is in cover, his target is, and his target is charging
    int most_rounds[2]; // by whether the range is long
    int long_range, reserve;
    int64_t per_round_inverse; // in 2^-32ths, rounded up: multiplying is quicker than dividing
    int fire_at, charge_margin;
    bool seeks_cover, stands_fast;
} Thresholds;

// What a side does about the areas while men have yet to arrive.
typedef enum {
    JUST_FIGHT,
    RACE_FOR_AREAS,  // they close for good
    SPREAD_AND_HOLD, // they close while occupied, and there is a soldier for each
    HOLD_THE_LINE,   // there are too few for that, so walking would gain nothing
    CONTEST_AREAS,   // the patrol's opponents keep them open
} AreaPlan;

typedef struct {
    const SimonParams *params;
    const Field *field;
    const Tactics *tactics;
    const Thresholds *thresholds;
    int side;
    Mask worth_closing; // to the British: open areas, while anyone has yet to arrive
    int awaited;        // enemies yet to arrive
    AreaPlan area_plan;
    const int *soldiers_in; // the British, by area
    const Mask *closed;     // areas
    const int *to_come;     // of the patrol's opponents
    bool storming;          // enough of the side are ready to charge
    const VisibleForce *enemies;
} View;

static inline void move_figure(VisibleForce *visible, int place, Point at, bool covered) {
    visible->changes++;
    visible->figures[place].at = at;
    visible->figures[place].covered = covered;
    set_lane(visible->at, place, packed(at));
}

static inline void pose_figure(VisibleForce *visible, int place, Posture posture) {
    Posture before = visible->figures[place].posture;
    visible->changes++;
    visible->figures[place].posture = posture;
    visible->chargers += (posture == CHARGING) - (before == CHARGING);
    set_lane(visible->in_posture[before], place, UNSEEN);
    set_lane(visible->in_posture[posture], place, place);
}

// It has yet to be moved and posed.
static inline void add_figure(VisibleForce *visible, int number) {
    int place = visible->count++;
    visible->figures[place].number = number;
    set_lane(visible->present, place, place);
}

static inline void remove_last_figure(VisibleForce *visible) {
    int place = --visible->count;
    pose_figure(visible, place, FIGHTING);
    set_lane(visible->present, place, UNSEEN);
    set_lane(visible->in_posture[FIGHTING], place, UNSEEN);
}

// The next figure takes this place.
static inline void move_up(VisibleForce *visible, int place) {
    const Figure *next = &visible->figures[place + 1];
    visible->figures[place].number = next->number;
    move_figure(visible, place, next->at, next->covered);
    pose_figure(visible, place, next->posture);
}

static inline const Figure *figure_of(const View *view, Sighting sighting) {
    return &view->enemies->figures[place_of(sighting)];
}

typedef struct {
    Sighting nearest, in_the_open, under_cover, charging;
} Sightings;

static inline I32x4 nearest_in_stride(const I32x4 *at, const I32x4 *places, Point from) {
    I32x4 nearest = squares_between(four_of(from), (Points)at[0]) << PLACE_BITS | places[0];
    for (int i = 1; i < VECTORS_IN_STRIDE; i++)
        nearest = nearer(nearest,
                         squares_between(four_of(from), (Points)at[i]) << PLACE_BITS | places[i]);
    return nearest;
}

static inline I32x4 look_along(const VisibleForce *visible, int vector, Point from) {
    const I32x4 *at = &visible->at[vector];
    return nearest_of_each(nearest_in_stride(at, &visible->present[vector], from),
                           nearest_in_stride(at, &visible->in_posture[IN_THE_OPEN][vector], from),
                           nearest_in_stride(at, &visible->in_posture[UNDER_COVER][vector], from),
                           nearest_in_stride(at, &visible->in_posture[CHARGING][vector], from));
}

// The nearest enemy, and the nearest in each posture; UNSEEN where there is none.
static inline Sightings look_round(const View *view, Point from) {
    I32x4 seen = look_along(view->enemies, 0, from);
    for (int vector = VECTORS_IN_STRIDE; UNLIKELY(vector * I32_LANES < view->enemies->count);
         vector += VECTORS_IN_STRIDE)
        seen = nearer(seen, look_along(view->enemies, vector, from));
    return (Sightings){seen[0], seen[1], seen[2], seen[3]};
}

static inline Sighting nearest_enemy(const View *view, Point from) {
    return look_round(view, from).nearest;
}

// Nobody fires into a melee.
static inline Sighting nearest_target(Sightings seen) {
    return least(seen.charging, least(seen.in_the_open, seen.under_cover));
}
