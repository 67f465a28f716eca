// The table: distances, areas and cover. Places are in eighths of an inch from the north-west
// corner.
#pragma once

#include "rules/simon-1985/params.h"

enum { INCH = 8, SQUARE_INCH = INCH * INCH, MOST_AREAS = MOST_AREAS_IN_LINE * MOST_AREAS_IN_LINE };

// Below this square, roots are looked up; above it, one step of Newton's method is exact.
enum { SMALL_SQUARE = SQUARE_INCH * SQUARE_INCH };

typedef struct {
    int x, y;
} Point;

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
} Field;

ALWAYS_INLINE Point at_inches(int x, int y) {
    return (Point){x * INCH, y * INCH};
}

ALWAYS_INLINE int square_between(Point a, Point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

ALWAYS_INLINE bool within(Point a, Point b, int distance) {
    return square_between(a, b) <= distance * distance;
}

// In whole inches, rounded up.
ALWAYS_INLINE int range_of(const Field *field, int square) {
    return field->roots[(unsigned)(square + SQUARE_INCH - 1) / SQUARE_INCH];
}

// In eighths, rounded up.
ALWAYS_INLINE int length_of(const Field *field, int square) {
    if (square < SMALL_SQUARE)
        return field->roots[square];
    int guess = range_of(field, square) * INCH, root = (guess + square / guess) / 2;
    return root + (root * root < square);
}

ALWAYS_INLINE Point nearest_in(Box box, Point to) {
    return (Point){clamp(to.x, box.first.x, box.last.x), clamp(to.y, box.first.y, box.last.y)};
}

ALWAYS_INLINE bool is_in(Box box, Point at) {
    return square_between(nearest_in(box, at), at) == 0;
}

// The place so far along the line from one point to another; a negative distance leads away.
ALWAYS_INLINE Point along(const Field *field, Point from, Point to, int distance) {
    int length = greatest(length_of(field, square_between(from, to)), 1);
    return (Point){from.x + (to.x - from.x) * distance / length,
                   from.y + (to.y - from.y) * distance / length};
}

ALWAYS_INLINE Point step_towards(const Field *field, Point from, Point to, int step) {
    return within(from, to, step) ? to : along(field, from, to, step);
}

ALWAYS_INLINE int area_at(const Field *field, Point at) {
    return field->row_start_at[at.y] + field->column_at[at.x];
}

ALWAYS_INLINE bool has_area(AreaSet set, int area) {
    return set >> area & 1;
}

ALWAYS_INLINE bool in_cover(const Field *field, Point at) {
    bool covered = false;
    for (int i = 0; i < field->cover_count; i++)
        covered |= within(at, field->cover[i].centre, field->cover[i].radius);
    return covered;
}
