// The squares within three bands of one as a Mask, a byte to a row, so that a short move can be
// searched all at once. Arrays that are read in this way have a margin at each end.
#pragma once

#include "games/macduff-junior/field/map.h"

enum {
    PATCH_BANDS = 3,
    PATCH_WIDTH = I16_LANES, // the last of each row is spare, and is never open
    PATCH_CENTRE = PATCH_BANDS * PATCH_WIDTH + PATCH_BANDS,
    PATCH_ROWS = 2 * PATCH_BANDS + 1,
};

static inline size_t patch_margin(const Map *map) {
    return PATCH_BANDS * (size_t)map->stride + PATCH_WIDTH;
}

// From the centre to a member.
static inline int step_in_patch(const Map *map, int member) {
    return square_at(map, (member & (PATCH_WIDTH - 1)) - PATCH_BANDS,
                     (int)((unsigned)member / PATCH_WIDTH) - PATCH_BANDS);
}

// From a comparison for each row.
static inline Mask patch_of(const I16x8 *rows) {
    Mask patch = i16x8_bits(rows[0]);
    for (int row = 1; row < PATCH_ROWS; row += 2)
        patch |= (Mask)i16x8_bits_of_two(rows[row], rows[row + 1]) << row * PATCH_WIDTH;
    return patch;
}

static inline Mask patch_equal_to(const int16_t *here, ptrdiff_t stride, int value) {
    I16x8 rows[PATCH_ROWS];
    for (int row = 0; row < PATCH_ROWS; row++) {
        I16x8 values;
        memcpy(&values, here + (row - PATCH_BANDS) * stride - PATCH_BANDS, sizeof values);
        rows[row] = values == i16x8_of(value);
    }
    return patch_of(rows);
}

static inline Mask patch_at_most(const uint32_t *here, ptrdiff_t stride, int most) {
    I16x8 rows[PATCH_ROWS];
    for (int row = 0; row < PATCH_ROWS; row++) {
        const uint32_t *first = here + (row - PATCH_BANDS) * stride - PATCH_BANDS;
        I32x4 left, right;
        memcpy(&left, first, sizeof left);
        memcpy(&right, first + I32_LANES, sizeof right);
        rows[row] = i16x8_join(left < most + 1, right < most + 1);
    }
    return patch_of(rows);
}

// Where so many steps over the open squares lead from the centre.
static inline Mask patch_reached(Mask open, int steps) {
    Mask reached = BIT(PATCH_CENTRE);
    for (int step = 0; step < PATCH_BANDS; step++) {
        Mask wider = reached | reached << 1 | reached >> 1;
        reached |=
            (wider | wider << PATCH_WIDTH | wider >> PATCH_WIDTH) & members_if(step < steps, open);
    }
    return without(reached, BIT(PATCH_CENTRE));
}
