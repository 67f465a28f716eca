// Where an army's units stand and which melees they are in, for looking at many at a time.
#pragma once

#include "base/simd/u8s.h"
#include "games/macduff-junior/field/map.h"

enum {
    FAR_AWAY = UINT8_MAX,
    MOST_LANES = (MOST_UNITS + MOST_U8_LANES - 1) / MOST_U8_LANES * MOST_U8_LANES
};
_Static_assert(LONGEST_SIDE < UINT8_MAX && MOST_UNITS < UINT8_MAX, "each must fit a byte");

// A unit that is off the table is in column 0.
typedef struct {
    uint8_t columns[MOST_LANES], rows[MOST_LANES], melees[MOST_LANES];
    uint8_t cavalry[MOST_LANES]; // FAR_AWAY for each unit of cavalry, and otherwise 0
    int count;
} Positions;

static inline void clear_positions(Positions *positions, int count) {
    *positions = (Positions){.count = count};
}

static inline void note_cavalry(Positions *positions, int index, bool is_cavalry) {
    positions->cavalry[index] = is_cavalry ? FAR_AWAY : 0;
}

static inline void note_position(Positions *positions, int index, Square square) {
    positions->columns[index] = square.column;
    positions->rows[index] = square.row;
}

static inline void forget_position(Positions *positions, int index) {
    positions->columns[index] = 0;
}

// How far each unit from `first` on is from a square, and how far from straight ahead or abreast of
// it.
typedef struct {
    U8s gaps, asides;
} Bearings;

static inline Bearings bearings_from(const Positions *positions, int first, Square from) {
    U8s columns = u8s_at(positions->columns + first);
    U8s across = u8s_apart(columns, u8s_of(from.column)) | (U8s)(columns == 0);
    U8s down = u8s_apart(u8s_at(positions->rows + first), u8s_of(from.row));
    return (Bearings){u8s_greatest(across, down), u8s_least(across, down)};
}

// FAR_AWAY if none is on the table.
static inline int least_gap(const Positions *positions, Square from) {
    U8s gaps = bearings_from(positions, 0, from).gaps;
    for (int first = U8_LANES; UNLIKELY(first < positions->count); first += U8_LANES)
        gaps = u8s_least(gaps, bearings_from(positions, first, from).gaps);
    return u8s_lowest(gaps);
}

// Likewise, but passing over the cavalry.
static inline int least_gap_to_foot(const Positions *positions, Square from) {
    U8s gaps = u8s_of(FAR_AWAY);
    for (int first = 0; first < positions->count; first += U8_LANES)
        gaps = u8s_least(gaps, bearings_from(positions, first, from).gaps |
                                   u8s_at(positions->cavalry + first));
    return u8s_lowest(gaps);
}

// How far each unit is from a square, or FAR_AWAY, for one who has several things to decide.
typedef struct {
    uint8_t to[MOST_LANES];
    int least;
} Gaps;

static inline void measure_gaps(Gaps *gaps, const Positions *positions, Square from) {
    U8s least = bearings_from(positions, 0, from).gaps;
    memcpy(gaps->to, &least, sizeof least);
    for (int first = U8_LANES; UNLIKELY(first < positions->count); first += U8_LANES) {
        U8s more = bearings_from(positions, first, from).gaps;
        memcpy(gaps->to + first, &more, sizeof more);
        least = u8s_least(least, more);
    }
    gaps->least = u8s_lowest(least);
}

// A unit's merit, its place in a side's view and its index in its army as one number, so that the
// greatest is the best unit, or of two as good the first in that view.
typedef int64_t Rank;
enum { INDICES = 1 << 8, PLACES = 1 << 16 };
static const Rank NOBODY = INT64_MIN;

static inline Rank rank_of(int merit, int place, int index) {
    return (Rank)merit * PLACES * INDICES + (index - place * INDICES);
}

static inline Rank better_rank(Rank one, Rank other) {
    return one > other ? one : other;
}

// Takes it out of the list, which is then one shorter.
static inline Rank take_best(Rank *ranks, int count) {
    int place = 0;
    Rank best = ranks[0];
    for (int i = 1; i < count; i++) {
        place = if_else(ranks[i] > best, i, place);
        best = better_rank(best, ranks[i]);
    }
    ranks[place] = ranks[count - 1];
    return best;
}

static inline int index_of(Rank rank) {
    return (int)(rank & (INDICES - 1));
}

// Some of an army's units, to be taken one by one in order. They are found a Mask at a time.
typedef struct {
    const Positions *positions;
    enum {
        WITHIN_GAP,
        MEASURED_WITHIN,
        FREE_MEASURED_WITHIN,
        AT_GAP_AND_ASIDE,
        IN_MELEE,
        NOT_IN_MELEE
    } test;
    Square from; // each test needs at most one of these three
    const Gaps *measured;
    const Bearings *bearings;
    int gap, aside, melee; // the free are in melee 0
    int first;             // the unit for which the lowest bit stands
    Mask left;
} Selection;

static inline Mask selected_from(const Selection *units, int first) {
    const Positions *all = units->positions;
    U8s in_melee = (U8s)(u8s_at(all->melees + first) == u8s_of(units->melee));
    U8s gap = u8s_of(units->gap);
    if (units->test == IN_MELEE || units->test == NOT_IN_MELEE)
        return u8s_bits(units->test == IN_MELEE ? in_melee : ~in_melee);
    if (units->test == MEASURED_WITHIN || units->test == FREE_MEASURED_WITHIN) {
        U8s within = (U8s)(u8s_at(units->measured->to + first) <= gap);
        return u8s_bits(units->test == FREE_MEASURED_WITHIN ? within & in_melee : within);
    }
    if (units->test == AT_GAP_AND_ASIDE) {
        Bearings bearings = units->bearings[(unsigned)first / U8_LANES];
        return u8s_bits((U8s)((bearings.gaps == gap) & (bearings.asides == u8s_of(units->aside))));
    }
    return u8s_bits((U8s)(bearings_from(all, first, units->from).gaps <= gap));
}

static inline void find_selected(Selection *units) {
    int lanes = least(units->positions->count - units->first, MASK_BITS);
    units->left = selected_from(units, units->first);
    for (int lane = U8_LANES; UNLIKELY(lane < lanes); lane += U8_LANES)
        units->left |= selected_from(units, units->first + lane) << lane;
}

static inline bool any_left(Selection *units) {
    while (!units->left && UNLIKELY((units->first += MASK_BITS) < units->positions->count))
        find_selected(units);
    return units->left;
}

// Returns its index in its army.
static inline int take_next(Selection *units) {
    int index = units->first + first_of(units->left);
    units->left = all_but_first(units->left);
    return index;
}

static inline Selection positions_within(const Positions *positions, Square from, int bands) {
    Selection units = {positions, WITHIN_GAP, from, .gap = clamp(bands, 0, LONGEST_SIDE)};
    find_selected(&units);
    return units;
}

static inline Selection measured_within(const Positions *positions, const Gaps *gaps, int bands) {
    Selection units = {positions, MEASURED_WITHIN, .measured = gaps,
                       .gap = clamp(bands, 0, LONGEST_SIDE)};
    find_selected(&units);
    return units;
}

// Those of them that are in no melee.
static inline Selection free_measured_within(const Positions *positions, const Gaps *gaps,
                                             int bands) {
    Selection units = {positions, FREE_MEASURED_WITHIN, .measured = gaps,
                       .gap = clamp(bands, 0, LONGEST_SIDE)};
    find_selected(&units);
    return units;
}

static inline Selection positions_in_melee(const Positions *positions, int melee) {
    Selection units = {positions, IN_MELEE, .melee = melee};
    find_selected(&units);
    return units;
}

static inline Selection positions_in_any_melee(const Positions *positions) {
    Selection units = {positions, NOT_IN_MELEE, .melee = 0};
    find_selected(&units);
    return units;
}

static inline int place_of(const Positions *positions, int index, const Viewpoint *view) {
    return place_in_view(
        view, (Square){.column = positions->columns[index], .row = positions->rows[index]});
}

// The nearest, then the least aside, then the first in view. Returns its index.
static inline int nearest_position(const Positions *positions, Square from, const Viewpoint *view) {
    Bearings all[MOST_LANES / U8_LANES];
    all[0] = bearings_from(positions, 0, from);
    I16x8 distances = u8s_lowest_pairs(all[0].gaps, all[0].asides);
    for (int i = 1; UNLIKELY(i * U8_LANES < positions->count); i++) {
        all[i] = bearings_from(positions, i * U8_LANES, from);
        distances = u16x8_least(distances, u8s_lowest_pairs(all[i].gaps, all[i].asides));
    }
    int nearest = i16x8_lowest(distances).value, best = 0; // a byte of gap, and a byte of aside
    Selection tied = {positions, AT_GAP_AND_ASIDE, .bearings = all, .gap = nearest >> 8,
                      .aside = nearest & 0xff};
    find_selected(&tied);
    if (any_left(&tied))
        best = take_next(&tied);
    while (any_left(&tied)) {
        int other = take_next(&tied);
        best = if_else(place_of(positions, other, view) < place_of(positions, best, view), other,
                       best);
    }
    return best;
}
