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
    Octet ways; // for each square around, in reading order, which step leads there
} Frame;

// Returns false, having objected, if the map or its legend is at fault.
bool macduff_read_map(const MacduffParams *params, Arena *memory, Map *map, Objections *objections);
Frame macduff_frame(const Map *map, Edge edge, bool from_right);

// Whether no square between the two blocks sight. It is the same from either end.
bool macduff_clear_line(const Map *map, int from, int to);

ALWAYS_INLINE int square_at(const Map *map, int column, int row) {
    return row * map->stride + column;
}

// The step to one of the eight squares around, which are counted in reading order.
ALWAYS_INLINE int step_around(const Map *map, int lane) {
    int cell = lane + (lane >= DIRECTIONS / 2);
    return (cell / 3 - 1) * map->stride + cell % 3 - 1;
}

ALWAYS_INLINE int bands_apart(Square a, Square b) {
    return greatest(abs(a.column - b.column), abs(a.row - b.row));
}

ALWAYS_INLINE int distance(const Map *map, int from, int to) {
    return bands_apart(map->squares[from], map->squares[to]);
}

ALWAYS_INLINE bool is_open(Square square) {
    return square.going == GOOD && !square.cover;
}
