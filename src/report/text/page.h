// Laying out text for a terminal: colour, bars and columns.
#pragma once

#include "report/output.h"
#include "rules/ruleset.h"

typedef struct {
    Text *text;
    Style style;
} Page;

typedef void Writer(Page page, const void *subject);

typedef enum { INK_PLAIN, INK_BOLD, INK_FAINT, INK_SIDE_A, INK_SIDE_B, INK_WARNING } Ink;

Ink outcome_ink(Outcome outcome);
void page_ink(Page page, Ink ink); // until the next change

// A line of words, folded to fit with later lines indented.
void page_say(Page page, Ink ink, int indent, const char *format, ...) PRINTF_LIKE(4);
void page_end_line(Page page); // without spaces at its end

// A bar filling `share` of `width` columns, padded to the full width.
void page_bar(Page page, Ink ink, double share, int width);

// Cells in columns as wide as their contents. Start with `.align` alone: an l or r for each column.
typedef struct {
    const char *align;
    bool labelled; // a first cell that would push its row off the screen gets a line of its own
    char **cells;
    size_t count;
} Columns;

void columns_add(Columns *columns, const char *words);
void columns_add_all(Columns *columns, const char *const *cells); // ends with NULL
void columns_add_bar(Columns *columns, Page page, Ink ink, double share, int width);
void columns_add_drawn(Columns *columns, Text *cell); // which may have colour; it takes the text
int columns_rows(const Columns *columns);
int columns_width(const Columns *columns);

// Writes one row, padded to the full width; a row past the end is blank.
void columns_write_row(const Columns *columns, Page page, int row);

// Writes all the rows, indented, the first faintly if it is a heading. Frees the cells.
void columns_write(Columns *columns, Page page, bool headed);

// The same, with each row's note, unless it is NULL, on a line under the row.
void columns_write_noted(Columns *columns, Page page, bool headed, const char *const *notes);
void columns_free(Columns *columns);

// The words, cut short with dots if they would fill more than `width` columns.
ShortText fitted(const char *words, int width);
