// Places on the table, singly and four at a time, in eighths of an inch from the north-west corner.
#pragma once

#include "base/quad.h"

enum { INCH = 8, SQUARE_INCH = INCH * INCH };

typedef struct {
    int x, y;
} Point;

// Four points, each as its x and then its y.
typedef int16_t Points __attribute__((vector_size(sizeof(Quad))));

ALWAYS_INLINE Point at_inches(int x, int y) {
    return (Point){x * INCH, y * INCH};
}

ALWAYS_INLINE int square_between(Point a, Point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

ALWAYS_INLINE bool within(Point a, Point b, int distance) {
    return square_between(a, b) <= distance * distance;
}

// A point of the table, as one lane of Points.
ALWAYS_INLINE int packed(Point at) {
    return at.x | at.y << 16;
}

ALWAYS_INLINE Points four_of(Point at) {
    return (Points)quad_of(packed(at));
}

ALWAYS_INLINE Quad squares_between(Points a, Points b) {
    Points gap = a - b;
#ifdef __SSE2__
    return (Quad)_mm_madd_epi16((__m128i)gap, (__m128i)gap);
#else
    Quad even = {gap[0], gap[2], gap[4], gap[6]}, odd = {gap[1], gap[3], gap[5], gap[7]};
    return even * even + odd * odd;
#endif
}

ALWAYS_INLINE Points points_clamped(Points points, Points low, Points high) {
#ifdef __SSE2__
    return (Points)_mm_min_epi16(_mm_max_epi16((__m128i)points, (__m128i)low), (__m128i)high);
#else
    points = low ^ ((points ^ low) & (points > low));
    return high ^ ((points ^ high) & (points < high));
#endif
}

// A search takes this many at a stride. Most need only one, so the loop's end is never a surprise.
enum { QUADS_IN_STRIDE = 3, STRIDE = QUADS_IN_STRIDE * LANES };

#define QUADS_FOR(count) (((count) + STRIDE - 1) / STRIDE * QUADS_IN_STRIDE)

// Sets one of the numbers in an array of quads.
ALWAYS_INLINE void set_lane(Quad *quads, int place, int value) {
    __builtin_memcpy((char *)quads + (size_t)place * sizeof value, &value, sizeof value);
}

// A distance, squared, above a place in some list. The least is the nearest, without ties.
typedef int Sighting;

enum { PLACE_BITS = 8, UNSEEN = (1 << 30) - 1 };

ALWAYS_INLINE int place_of(Sighting sighting) {
    return sighting & ((1 << PLACE_BITS) - 1);
}

ALWAYS_INLINE int square_of(Sighting sighting) {
    return sighting >> PLACE_BITS;
}

ALWAYS_INLINE bool is_within(Sighting sighting, int distance) {
    return square_of(sighting) <= distance * distance;
}

// SSE2 has no instruction for the lesser whole number, but read as floats, sightings keep their
// order.
ALWAYS_INLINE Quad nearer(Quad a, Quad b) {
#ifdef __SSE2__
    return (Quad)_mm_min_ps((__m128)a, (__m128)b);
#else
    return quad_least(a, b);
#endif
}

// The nearest of a, of b, of c and of d.
ALWAYS_INLINE Quad nearest_of_each(Quad a, Quad b, Quad c, Quad d) {
    Quad ab = nearer((Quad){a[0], b[0], a[1], b[1]}, (Quad){a[2], b[2], a[3], b[3]});
    Quad cd = nearer((Quad){c[0], d[0], c[1], d[1]}, (Quad){c[2], d[2], c[3], d[3]});
    return nearer((Quad){ab[0], ab[1], cd[0], cd[1]}, (Quad){ab[2], ab[3], cd[2], cd[3]});
}

ALWAYS_INLINE Sighting nearest_of(Quad seen) {
    seen = nearer(seen, (Quad){seen[2], seen[3], seen[0], seen[1]});
    return nearer(seen, (Quad){seen[1], seen[0], seen[3], seen[2]})[0];
}
