// The cells of a CSV file. A row is one line, since no name or value can hold a line break.
#pragma once

#include "base/faults.h"

#define SEPARATORS ",;\t"

enum {
    NO_SEPARATOR = '\n', // a table of one column
    BLANKS = ' ',        // any run of spaces and tabs
};

typedef enum { CELL_SOUND, CELL_UNCLOSED, CELL_TEXT_AFTER_QUOTE } CellFlaw;

typedef struct {
    Place place;
    const char *start, *end; // without its quotes and the spaces around them
    bool quoted;
    CellFlaw flaw;
} Cell;

// The cells of one line that are still to be read.
typedef struct {
    const Source *source;
    const char *at; // NULL after the last cell
    char separator;
} Cells;

bool cells_next(Cells *cells, Cell *cell);
const char *cell_text(const Cell *cell, Text *buffer); // lasts until the buffer's next use
bool cell_check(const Cell *cell, Faults *faults);     // reports its flaw, if it has one

static inline bool cell_is_empty(const Cell *cell) {
    return cell->start == cell->end && cell->flaw == CELL_SOUND;
}

// Each returns the first line that is neither a row of empty cells nor a code fence, or NULL.
const char *filled_line_from(const char *line);
const char *filled_line_after(const char *line);
