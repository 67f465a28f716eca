// The ground. Squares are numbered row by row, inside a border of squares that are off the table.
#pragma once

#include "rules/macduff-junior/octet.h"
#include "rules/macduff-junior/params.h"

#include <stdlib.h>

enum { DIRECTIONS = 8 };

// Bytes alone, so that a map can be a key on the shelf.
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
    int heart; // the middle of the objective, or else of the map, rounded to the north-west
    int twice_heart_column, twice_heart_row;
} Map;

// The table as a side sees it from its own edge, counting from its left hand or its right. Every
// tie is broken in this frame, so no point of the compass is favoured.
typedef struct {
    int corner, sideways, forwards; // a square, and the steps from it
    int width, depth;
    int steps[DIRECTIONS];
    Octet ways;         // for each square around, in reading order, which step leads there
    Octet across, down; // the columns and rows that each step moves
} Frame;

// Returns false, having objected, if the map or its legend is at fault.
bool macduff_read_map(const MacduffParams *params, Arena *memory, Map *map, Objections *objections);
Frame macduff_frame(const Map *map, Edge edge, bool from_right);

// Whether no square between the two blocks sight. It is the same from either end.
bool macduff_clear_line(const Map *map, int from, int to);

ALWAYS_INLINE int square_at(const Map *map, int column, int row) {
    return row * map->stride + column;
}

// Where the eight squares around one lie, in reading order.
ALWAYS_INLINE Octet columns_around(void) {
    return (Octet){-1, 0, 1, -1, 1, -1, 0, 1};
}

ALWAYS_INLINE Octet rows_around(void) {
    return (Octet){-1, -1, -1, 0, 0, 1, 1, 1};
}

ALWAYS_INLINE int step_around(const Map *map, int lane) {
    return square_at(map, columns_around()[lane], rows_around()[lane]);
}

// How far each of eight squares, so many columns and rows from one, is from another.
ALWAYS_INLINE Octet bands_from_each(Octet columns, Octet rows, Square one, Square other) {
    return octet_greatest(octet_abs(columns + octet_of(one.column - other.column)),
                          octet_abs(rows + octet_of(one.row - other.row)));
}

ALWAYS_INLINE int bands_apart(Square a, Square b) {
    return greatest(abs(a.column - b.column), abs(a.row - b.row));
}

// As bands_apart(a, b) <= bands, but quicker.
ALWAYS_INLINE bool is_within(Square a, Square b, int bands) {
    return (unsigned)(a.row - b.row + bands) <= 2 * (unsigned)bands &&
           (unsigned)(a.column - b.column + bands) <= 2 * (unsigned)bands;
}

ALWAYS_INLINE int distance(const Map *map, int from, int to) {
    return bands_apart(map->squares[from], map->squares[to]);
}

ALWAYS_INLINE bool is_open(Square square) {
    return (square.going == GOOD) & !square.cover;
}
