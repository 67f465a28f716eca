// The table: distances, areas and cover.
#pragma once

#include "games/simon-1985/params.h"
#include "games/simon-1985/points.h"

#include <math.h>

enum { MOST_AREAS = MOST_AREAS_IN_LINE * MOST_AREAS_IN_LINE };

typedef struct {
    Point first, last;
} Box;

typedef struct {
    Point centre;
    int radius;
} Circle;

typedef uint32_t AreaSet; // a bit for each area, in reading order

typedef struct {
    Box whole, areas[MOST_AREAS];
    int area_count;
    AreaSet all_areas;
    Circle cover[MOST_COVER];
    int cover_count;
    const uint8_t *column_at, *row_start_at; // an area's number is the sum of the two
    const uint16_t *roots;                   // rounded up
    // The areas and the cover again, four at a time.
    I32x4 area_firsts[VECTORS_FOR(MOST_AREAS)], area_lasts[VECTORS_FOR(MOST_AREAS)];
    I32x4 area_places[VECTORS_FOR(MOST_AREAS)], area_bits[VECTORS_FOR(MOST_AREAS)];
    I32x4 cover_centres[VECTORS_FOR(MOST_COVER)],
        cover_limits[VECTORS_FOR(MOST_COVER)]; // least square outside
} Field;

// In whole inches, rounded up.
static inline int range_of(const Field *field, int square) {
    return field->roots[(unsigned)(square + SQUARE_INCH - 1) / SQUARE_INCH];
}

// In eighths, rounded up. A float holds any square of the table exactly, so every build agrees.
static inline int length_of(int square) {
    int root = (int)sqrtf((float)square);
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

static inline int area_at(const Field *field, Point at) {
    return field->row_start_at[at.y] + field->column_at[at.x];
}

static inline bool has_area(AreaSet set, int area) {
    return set >> area & 1;
}

static inline bool in_cover(const Field *field, Point at) {
    I32x4 covered = {0};
#pragma GCC unroll 1
    for (int vector = 0; vector * I32_LANES < field->cover_count; vector++)
        covered |= squares_between(four_of(at), (Points)field->cover_centres[vector]) <
                   field->cover_limits[vector];
    return i32x4_any(covered);
}

// The nearest of these areas, of which there is at least one.
static inline int nearest_area(const Field *field, AreaSet areas, Point from) {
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
