// The ground. Squares are numbered row by row, inside a border of squares that are off the table.
#pragma once

#include "base/mask.h"
#include "base/simd/i16x8.h"
#include "games/macduff-junior/params.h"

#include <stdlib.h>
#include <string.h>

enum { DIRECTIONS = 8 };

// Bytes alone, so that a map can be a key in the cache.
typedef struct {
    uint8_t column, row; // from 1
    uint8_t going;
    uint8_t ground; // its row of the legend
    uint8_t edges;  // a bit for each Edge on which it lies
    bool cover, blocks_sight, objective;
} Square;

typedef struct {
    int columns, rows, stride, size;
    Square *squares;
    bool has_objective;
    int centre; // the middle of the objective, or else of the map, rounded to the north-west
    int twice_centre_column, twice_centre_row;
} Map;

// The table as a side sees it from its own edge, counting from its left hand or its right. Every
// tie is broken from this viewpoint, so no point of the compass is favoured.
typedef struct {
    int corner, sideways, forwards; // a square, and the steps from it
    int width, depth;
    int steps[DIRECTIONS];
    int first_place, places_by_column, places_by_row; // see place_in_view()
    I16x8 ways;         // for each square around, in reading order, which step leads there
    I16x8 across, down; // the columns and rows that each step moves
} Viewpoint;

// Returns false, having added a conflict, if the map or its legend is at fault.
bool macduff_read_map(const MacduffParams *params, Arena *memory, Map *map, Conflicts *conflicts);
Viewpoint macduff_viewpoint(const Map *map, Edge edge, bool from_right);

// Whether no square between the two blocks sight. It is the same from either end.
bool macduff_clear_line(const Map *map, int from, int to);

static inline int square_at(const Map *map, int column, int row) {
    return row * map->stride + column;
}

// Numbers the squares file by file from the side's chosen hand, and each file from its own edge.
static inline int place_in_view(const Viewpoint *view, Square square) {
    return view->first_place + square.column * view->places_by_column +
           square.row * view->places_by_row;
}

// Where the eight squares around one lie, in reading order.
static inline I16x8 columns_around(void) {
    return (I16x8){-1, 0, 1, -1, 1, -1, 0, 1};
}

static inline I16x8 rows_around(void) {
    return (I16x8){-1, -1, -1, 0, 0, 1, 1, 1};
}

static inline int step_around(const Map *map, int lane) {
    return square_at(map, columns_around()[lane], rows_around()[lane]);
}

// As here[step_around(lane)] in each lane. The rows above and below are each read as four squares,
// and the odd one is then replaced. The map's border keeps every read within it.
static inline I16x8 values_around(const int16_t *here, ptrdiff_t stride) {
    typedef uint64_t Rows __attribute__((vector_size(sizeof(I16x8))));
    uint64_t above = 0, below = 0;
    memcpy(&above, here - stride - 1, sizeof above);
    memcpy(&below, here + stride - 2, sizeof below);
    I16x8 values = (I16x8)(Rows){above, below};
    values[3] = here[-1];
    values[4] = here[1];
    return values;
}

// By how much each exceeds a level, as far as a lane can hold it.
static inline I16x8 heights_around(const uint32_t *here, ptrdiff_t stride, uint32_t level) {
    I32x4 first, last;
    memcpy(&first, here - stride - 1, sizeof first);
    memcpy(&last, here + stride - 2, sizeof last);
    first[3] = (int32_t)here[-1];
    last[0] = (int32_t)here[1];
    return i16x8_join(first - (int32_t)level, last - (int32_t)level);
}

// How far each of eight squares, so many columns and rows from one, is from another.
static inline I16x8 bands_from_each(I16x8 columns, I16x8 rows, Square one, Square other) {
    return i16x8_greatest(i16x8_abs(columns + i16x8_of(one.column - other.column)),
                          i16x8_abs(rows + i16x8_of(one.row - other.row)));
}

static inline int bands_apart(Square a, Square b) {
    return greatest(abs(a.column - b.column), abs(a.row - b.row));
}

// As bands_apart(a, b) <= bands, but quicker.
static inline bool is_within(Square a, Square b, int bands) {
    return (unsigned)(a.row - b.row + bands) <= 2 * (unsigned)bands &&
           (unsigned)(a.column - b.column + bands) <= 2 * (unsigned)bands;
}

static inline int distance(const Map *map, int from, int to) {
    return bands_apart(map->squares[from], map->squares[to]);
}

static inline bool is_open(Square square) {
    return both(square.going == GOOD, !square.cover);
}
