// Places on the table, singly and four at a time, in eighths of an inch from the north-west corner.
#pragma once

#include "base/simd/i32x4.h"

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

// A search takes this many at a stride. Most need only one, so the loop's end is never a surprise.
enum { VECTORS_IN_STRIDE = 3, STRIDE = VECTORS_IN_STRIDE * I32_LANES };

#define VECTORS_FOR(count) (((count) + STRIDE - 1) / STRIDE * VECTORS_IN_STRIDE)

// Sets one of the numbers in an array of vectors.
static inline void set_lane(I32x4 *vectors, int place, int value) {
    __builtin_memcpy((char *)vectors + (size_t)place * sizeof value, &value, sizeof value);
}

// A distance, squared, above a place in some list. The least is the nearest, without ties.
typedef int Sighting;

enum { PLACE_BITS = 8, UNSEEN = (1 << 30) - 1 };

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

// The nearest of a, of b, of c and of d.
static inline I32x4 nearest_of_each(I32x4 a, I32x4 b, I32x4 c, I32x4 d) {
    I32x4 ab = nearer((I32x4){a[0], b[0], a[1], b[1]}, (I32x4){a[2], b[2], a[3], b[3]});
    I32x4 cd = nearer((I32x4){c[0], d[0], c[1], d[1]}, (I32x4){c[2], d[2], c[3], d[3]});
    return nearer((I32x4){ab[0], ab[1], cd[0], cd[1]}, (I32x4){ab[2], ab[3], cd[2], cd[3]});
}

static inline Sighting nearest_of(I32x4 seen) {
    seen = nearer(seen, (I32x4){seen[2], seen[3], seen[0], seen[1]});
    return nearer(seen, (I32x4){seen[1], seen[0], seen[3], seen[2]})[0];
}
