// A table that muster wrote, or that a spreadsheet, pandas or R saved again, as the plain texts of
// its cells. Zeroed, it is empty.
#pragma once

#include "scenario/read/cells.h"

typedef struct {
    Text texts; // of all the cells, each with its NUL
    uint32_t *starts;
    size_t cell_count, rows; // the heading is no row
    int width;
    bool *is_parameter; // by column, for the caller to mark; such a column may have any name
    char separator, decimal_mark;
} Sheet;

// Looks below any title or sep= line. Returns false if the file is no table of muster's.
bool sheet_find_header(const Source *source, Cells *header);
bool sheet_read(Sheet *sheet, Cells header, Faults *faults);
void sheet_free(Sheet *sheet);

int sheet_column(const Sheet *sheet, const char *heading); // not a parameter's; or -1
const char *sheet_heading(const Sheet *sheet, int column);
const char *sheet_at(const Sheet *sheet, size_t row, int column); // "" in column -1

// This moves the texts of all the cells.
void sheet_put(Sheet *sheet, size_t row, int column, ShortText text);

static inline bool sheet_has(const Sheet *sheet, const char *heading) {
    return sheet_column(sheet, heading) >= 0;
}

static inline const char *sheet_first(const Sheet *sheet, const char *heading) {
    return sheet_at(sheet, 0, sheet_column(sheet, heading));
}

// A cell of the column that differs from its first, or NULL.
const char *sheet_other(const Sheet *sheet, const char *heading);
bool sheet_holds(const Sheet *sheet, const char *heading, const char *word);

typedef struct {
    double value; // NAN if the cell is no number
    double unit;  // of its last digit
} Figure;

// Reads 0,25, 25%, 100,000 and 1e+05.
Figure sheet_figure(const Sheet *sheet, const char *cell);

// "true" or "false" for a spreadsheet's word in its own language; or else the cell.
const char *in_english(const char *cell);
