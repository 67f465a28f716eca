// All that a player can see across the table. Tactics are given this and their own men's records,
// and nothing else (S5).
#pragma once

#include "games/simon-1985/field.h"

// Figures an inch apart are touching, and at twice that they stand beside each other.
enum { TOUCHING = INCH, BESIDE = 2 * TOUCHING };

typedef enum { IN_THE_OPEN, UNDER_COVER, CHARGING, FIGHTING, POSTURES } Posture;

typedef struct {
    // For look_round(): where he stands, and his place in each lane of Sightings that he counts
    // for. Other lanes hold UNSEEN, and so do all those of a figure that is not on the table.
    Points spot;
    I32x4 marks;
    Point at;
    Posture posture;
    bool covered;
    int number; // in his own side
} Figure;

// A look takes in this many at a stride. Most need only one, so the loop's end is well predicted.
enum { FIGURES_IN_STRIDE = 6 };

// One side's figures, in the order of coming on.
typedef struct {
    int count, chargers;
    uint64_t changes; // so far, to tell whether an earlier decision still holds
    Figure figures[MOST_MEN + FIGURES_IN_STRIDE];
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
    bool racing;            // by that plan, and with an area worth closing
    const int *soldiers_in; // the British, by area
    const Mask *closed;     // areas
    const int *to_come;     // of the patrol's opponents
    bool storming;          // enough of the side are ready to charge
    const VisibleForce *enemies;
} View;

// Scaled so that squared distances come out with room for a place below them.
static inline Points spot_at(Point at) {
    return (Points)i32x4_of(packed(at) << PLACE_BITS / 2);
}

static inline void move_figure(VisibleForce *visible, int place, Point at, bool covered) {
    Figure *figure = &visible->figures[place];
    figure->spot = spot_at(at);
    figure->at = at;
    figure->covered = covered;
}

// Follows every move too.
static inline void pose_figure(VisibleForce *visible, int place, Posture posture) {
    static const I32x4 left_out[POSTURES] = {[IN_THE_OPEN] = {0, 0, UNSEEN, UNSEEN},
                                             [UNDER_COVER] = {0, UNSEEN, 0, UNSEEN},
                                             [CHARGING] = {0, UNSEEN, UNSEEN, 0},
                                             [FIGHTING] = {0, UNSEEN, UNSEEN, UNSEEN}};
    Figure *figure = &visible->figures[place];
    visible->changes++;
    visible->chargers += (posture == CHARGING) - (figure->posture == CHARGING);
    figure->posture = posture;
    figure->marks = left_out[posture] | place;
}

// It has yet to be moved and posed.
static inline void add_figure(VisibleForce *visible, int number) {
    visible->figures[visible->count++].number = number;
}

static inline void remove_last_figure(VisibleForce *visible) {
    pose_figure(visible, --visible->count, IN_THE_OPEN);
    visible->figures[visible->count].marks = i32x4_of(UNSEEN);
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

static inline I32x4 look_along(const Figure *figures, Points from) {
    I32x4 seen = squares_between(from, figures[0].spot) | figures[0].marks;
    for (int i = 1; i < FIGURES_IN_STRIDE; i++)
        seen = nearer(seen, squares_between(from, figures[i].spot) | figures[i].marks);
    return seen;
}

// The nearest enemy, and the nearest in each posture; UNSEEN where there is none.
static inline Sightings look_round(const View *view, Point from) {
    const VisibleForce *enemies = view->enemies;
    I32x4 seen = look_along(enemies->figures, spot_at(from));
    for (int first = FIGURES_IN_STRIDE; UNLIKELY(first < enemies->count);
         first += FIGURES_IN_STRIDE)
        seen = nearer(seen, look_along(&enemies->figures[first], spot_at(from)));
    return (Sightings){seen[0], seen[1], seen[2], seen[3]};
}

static inline Sighting nearest_enemy(const View *view, Point from) {
    return look_round(view, from).nearest;
}

// Nobody fires into a melee.
static inline Sighting nearest_target(Sightings seen) {
    return least(seen.charging, least(seen.in_the_open, seen.under_cover));
}
