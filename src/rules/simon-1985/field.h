// The table: distances, areas and cover.
#pragma once

#include "rules/simon-1985/params.h"
#include "rules/simon-1985/points.h"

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
    Quad area_firsts[QUADS_FOR(MOST_AREAS)], area_lasts[QUADS_FOR(MOST_AREAS)];
    Quad area_places[QUADS_FOR(MOST_AREAS)], area_bits[QUADS_FOR(MOST_AREAS)];
    Quad cover_centres[QUADS_FOR(MOST_COVER)],
        cover_limits[QUADS_FOR(MOST_COVER)]; // least square outside
} Field;

// In whole inches, rounded up.
ALWAYS_INLINE int range_of(const Field *field, int square) {
    return field->roots[(unsigned)(square + SQUARE_INCH - 1) / SQUARE_INCH];
}

// In eighths, rounded up. A float holds any square of the table exactly, so every build agrees.
ALWAYS_INLINE int length_of(int square) {
    int root = (int)sqrtf((float)square);
    return root + (root * root < square);
}

ALWAYS_INLINE Point nearest_in(Box box, Point to) {
    return (Point){clamp(to.x, box.first.x, box.last.x), clamp(to.y, box.first.y, box.last.y)};
}

ALWAYS_INLINE bool is_in(Box box, Point at) {
    return square_between(nearest_in(box, at), at) == 0;
}

// The place so far along the line from one point to another; a negative distance leads away.
ALWAYS_INLINE Point along(Point from, Point to, int distance) {
    int length = greatest(length_of(square_between(from, to)), 1);
    return (Point){from.x + (to.x - from.x) * distance / length,
                   from.y + (to.y - from.y) * distance / length};
}

ALWAYS_INLINE Point step_towards(Point from, Point to, int step) {
    return within(from, to, step) ? to : along(from, to, step);
}

ALWAYS_INLINE int area_at(const Field *field, Point at) {
    return field->row_start_at[at.y] + field->column_at[at.x];
}

ALWAYS_INLINE bool has_area(AreaSet set, int area) {
    return set >> area & 1;
}

ALWAYS_INLINE bool in_cover(const Field *field, Point at) {
    Quad covered = {0};
#pragma GCC unroll 1
    for (int quad = 0; quad * LANES < field->cover_count; quad++)
        covered |= squares_between(four_of(at), (Points)field->cover_centres[quad]) <
                   field->cover_limits[quad];
    return quad_any(covered);
}

// The nearest of these areas, of which there is at least one.
ALWAYS_INLINE int nearest_area(const Field *field, AreaSet areas, Point from) {
    Quad nearest = quad_of(UNSEEN);
    for (int first = 0; first * LANES < field->area_count; first += QUADS_IN_STRIDE)
        for (int i = 0; i < QUADS_IN_STRIDE; i++) {
            int quad = first + i;
            Points spots = points_clamped(four_of(from), (Points)field->area_firsts[quad],
                                          (Points)field->area_lasts[quad]);
            Quad left_out = (Quad)((quad_of((int)areas) & field->area_bits[quad]) == 0) & UNSEEN;
            nearest = nearer(nearest, squares_between(four_of(from), spots) << PLACE_BITS |
                                          field->area_places[quad] | left_out);
        }
    return place_of(nearest_of(nearest));
}
