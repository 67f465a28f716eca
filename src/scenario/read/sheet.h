// A table that muster wrote, in any dialect, as the plain texts of its cells. Zeroed, it is empty.
#pragma once

#include "base/faults.h"

typedef struct {
    Text texts; // of all the cells, each with its NUL
    uint32_t *starts;
    size_t cell_count, rows; // the heading is no row
    int width;
    int varied_from, varied_to; // the columns of parameters, which may have any names
    char separator;
} Sheet;

// The first line alone, whatever it holds.
Sheet sheet_read_heading(const Source *source);
bool sheet_read_rows(Sheet *sheet, const Source *source, Faults *faults);
void sheet_free(Sheet *sheet);

int sheet_column(const Sheet *sheet, const char *heading); // not a parameter's; or -1
const char *sheet_heading(const Sheet *sheet, int column);
const char *sheet_at(const Sheet *sheet, size_t row, int column); // "" in column -1

static inline bool sheet_has(const Sheet *sheet, const char *heading) {
    return sheet_column(sheet, heading) >= 0;
}

static inline const char *sheet_first(const Sheet *sheet, const char *heading) {
    return sheet_at(sheet, 0, sheet_column(sheet, heading));
}

// A cell of the column that differs from its first, or NULL.
const char *sheet_other(const Sheet *sheet, const char *heading);
bool sheet_holds(const Sheet *sheet, const char *heading, const char *text);
