// The table: distances, areas and cover. Places are in eighths of an inch from its north-west
// corner, and are searched four at a time.
#pragma once

#include "base/simd/i32x4.h"
#include "dice/members.h"
#include "games/simon-1985/params.h"

#include <math.h>

enum { INCH = 8, SQUARE_INCH = INCH * INCH };

typedef struct {
    int x, y;
} Point;

// Four points, each as its x and then its y.
typedef int16_t Points __attribute__((vector_size(sizeof(I32x4))));

static inline Point at_inches(int x, int y) {
    return (Point){x * INCH, y * INCH};
}

static inline int square_between(Point a, Point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline bool within(Point a, Point b, int distance) {
    return square_between(a, b) <= distance * distance;
}

// A point of the table, as one lane of Points.
static inline int packed(Point at) {
    return at.x | at.y << 16;
}

static inline Points four_of(Point at) {
    return (Points)i32x4_of(packed(at));
}

// square_between() for each pair of points.
static inline I32x4 squares_between(Points a, Points b) {
    Points gap = a - b;
#ifdef __SSE2__
    return (I32x4)_mm_madd_epi16((__m128i)gap, (__m128i)gap);
#else
    I32x4 even = {gap[0], gap[2], gap[4], gap[6]}, odd = {gap[1], gap[3], gap[5], gap[7]};
    return even * even + odd * odd;
#endif
}

static inline Points points_clamped(Points points, Points low, Points high) {
#ifdef __SSE2__
    return (Points)_mm_min_epi16(_mm_max_epi16((__m128i)points, (__m128i)low), (__m128i)high);
#else
    points = low ^ ((points ^ low) & (points > low));
    return high ^ ((points ^ high) & (points < high));
#endif
}

// A search takes this many at a stride. Most need only one, so the loop's end is well predicted.
enum { VECTORS_IN_STRIDE = 3, STRIDE = VECTORS_IN_STRIDE * I32_LANES };

#define VECTORS_FOR(count) (((count) + STRIDE - 1) / STRIDE * VECTORS_IN_STRIDE)

// Sets one of the numbers in an array of vectors.
static inline void set_lane(I32x4 *vectors, int place, int value) {
    __builtin_memcpy((char *)vectors + (size_t)place * sizeof value, &value, sizeof value);
}

// A squared distance, packed above a place in some list. The least is the nearest, without ties.
typedef int Sighting;

enum { PLACE_BITS = 8, UNSEEN = (1 << 30) - 1 };

static inline Sighting sighting_of(Point at, Point from, int place) {
    return square_between(at, from) << PLACE_BITS | place;
}

static inline int place_of(Sighting sighting) {
    return sighting & ((1 << PLACE_BITS) - 1);
}

static inline int square_of(Sighting sighting) {
    return sighting >> PLACE_BITS;
}

static inline bool is_within(Sighting sighting, int distance) {
    return square_of(sighting) <= distance * distance;
}

// SSE2 has no instruction for the lesser whole number, but read as floats, sightings keep their
// order.
static inline I32x4 nearer(I32x4 a, I32x4 b) {
#ifdef __SSE2__
    return (I32x4)_mm_min_ps((__m128)a, (__m128)b);
#else
    return i32x4_least(a, b);
#endif
}

static inline Sighting nearest_of(I32x4 seen) {
    seen = nearer(seen, I32X4_SHUFFLE(seen, 2, 3, 0, 1));
    return nearer(seen, I32X4_SHUFFLE(seen, 1, 0, 3, 2))[0];
}

enum { MOST_AREAS = MOST_AREAS_IN_LINE * MOST_AREAS_IN_LINE };

typedef struct {
    Point first, last;
} Box;

typedef struct {
    Point centre;
    int radius;
} Circle;

typedef struct {
    Box whole, areas[MOST_AREAS]; // in reading order
    int area_count;
    Mask all_areas;
    Circle cover[MOST_COVER];
    int cover_count;
    const uint8_t *column_at, *row_start_at; // an area's number is the sum of the two
    const uint16_t *roots;                   // rounded up
    // The areas and the cover again, four at a time.
    I32x4 area_firsts[VECTORS_FOR(MOST_AREAS)], area_lasts[VECTORS_FOR(MOST_AREAS)];
    I32x4 area_places[VECTORS_FOR(MOST_AREAS)], area_bits[VECTORS_FOR(MOST_AREAS)];
    I32x4 cover_centres[VECTORS_FOR(MOST_COVER)];
    I32x4 cover_limits[VECTORS_FOR(MOST_COVER)]; // least square outside
} Field;

// In whole inches, rounded up.
static inline int range_of(const Field *field, int square) {
    return field->roots[(unsigned)(square + SQUARE_INCH - 1) / SQUARE_INCH];
}

// In eighths, rounded up. A float holds any square of the table exactly, so every build agrees.
static inline int length_of(int square) {
    int root = (int)sqrtf((float)(unsigned)square); // unsigned spares a check for errors
    return root + (root * root < square);
}

static inline Point nearest_in(Box box, Point to) {
    return (Point){clamp(to.x, box.first.x, box.last.x), clamp(to.y, box.first.y, box.last.y)};
}

static inline bool is_in(Box box, Point at) {
    return square_between(nearest_in(box, at), at) == 0;
}

// The place so far along the line from one point to another; a negative distance leads away.
static inline Point along(Point from, Point to, int distance) {
    int length = greatest(length_of(square_between(from, to)), 1);
    return (Point){from.x + (to.x - from.x) * distance / length,
                   from.y + (to.y - from.y) * distance / length};
}

static inline Point step_towards(Point from, Point to, int step) {
    return within(from, to, step) ? to : along(from, to, step);
}

typedef struct {
    int8_t x, y, length;
} Direction;

enum { COMPASS_RIM = 63 };

typedef struct {
    int count;
    Direction ways[4 * COMPASS_RIM * COMPASS_RIM];
} Compass;

static inline int area_at(const Field *field, Point at) {
    return field->row_start_at[at.y] + field->column_at[at.x];
}

// Whether the point is within any circle of cover.
static inline bool in_cover(const Field *field, Point at) {
    I32x4 covered = {0};
    int vector = 0;
    do
        covered |= squares_between(four_of(at), (Points)field->cover_centres[vector]) <
                   field->cover_limits[vector];
    while (UNLIKELY(++vector * I32_LANES < field->cover_count));
    return i32x4_any(covered);
}

// The nearest of these areas, of which there is at least one.
static inline int nearest_area(const Field *field, Mask areas, Point from) {
    I32x4 nearest = i32x4_of(UNSEEN);
    for (int first = 0; first * I32_LANES < field->area_count; first += VECTORS_IN_STRIDE)
        for (int i = 0; i < VECTORS_IN_STRIDE; i++) {
            int vector = first + i;
            Points spots = points_clamped(four_of(from), (Points)field->area_firsts[vector],
                                          (Points)field->area_lasts[vector]);
            I32x4 left_out =
                (I32x4)((i32x4_of((int)areas) & field->area_bits[vector]) == 0) & UNSEEN;
            nearest = nearer(nearest, squares_between(four_of(from), spots) << PLACE_BITS |
                                          field->area_places[vector] | left_out);
        }
    return place_of(nearest_of(nearest));
}
