#include "scenario/read/sheet.h"

#include "base/memory.h"
#include "base/names.h"
#include "scenario/read/cells.h"
#include "scenario/read/spreadsheet.h"

#include <stdlib.h>
#include <string.h>

// Text with a comma in it is always quoted, so a bare one is a decimal comma.
static void add_cell(Sheet *sheet, const Cell *cell, Text *buffer) {
    size_t start = sheet->texts.length;
    APPEND(sheet->starts, sheet->cell_count, (uint32_t)start);
    const char *text = unguarded(cell_text(cell, buffer));
    bool is_number =
        !cell->quoted && *cell->start != '\'' && !text[strspn(text, "0123456789,+-eE")];
    text_add_bytes(&sheet->texts, text, strlen(text) + 1);
    char *comma = strchr(sheet->texts.bytes + start, ',');
    if (comma && is_number)
        *comma = '.';
}

Sheet sheet_read_heading(const Source *source) {
    const char *line = filled_line_from(source->text);
    const char *separator = line ? line + strcspn(line, SEPARATORS "\n") : "";
    Sheet sheet = {.separator = NO_SEPARATOR};
    if (*separator)
        sheet.separator = *separator;
    Cells cells = {source, line, sheet.separator};
    SCOPED_TEXT buffer = {0};
    for (Cell cell; cells_next(&cells, &cell); sheet.width++)
        add_cell(&sheet, &cell, &buffer);
    sheet.varied_from = sheet_column(&sheet, "ruleset") + 1;
    sheet.varied_to = sheet_column(&sheet, "changes");
    return sheet;
}

static bool read_row(Sheet *sheet, Cells cells, Faults *faults) {
    Place place = {cells.source, (size_t)(cells.at - cells.source->text), NULL};
    SCOPED_TEXT buffer = {0};
    int count = 0;
    for (Cell cell; cells_next(&cells, &cell); count++) {
        if (!cell_check(&cell, faults))
            return false;
        add_cell(sheet, &cell, &buffer);
    }
    return count == sheet->width ||
           fault(faults, place,
                 "this row has %d cell%s, but the header has %d. Was it cut short, or changed?",
                 count, plural(count), sheet->width);
}

bool sheet_read_rows(Sheet *sheet, const Source *source, Faults *faults) {
    for (const char *line = filled_line_from(source->text); (line = filled_line_after(line));
         sheet->rows++)
        if (!read_row(sheet, (Cells){source, line, sheet->separator}, faults))
            return false;
    return sheet->rows > 0 || fault(faults, labelled(source->name), "the table has no rows.");
}

void sheet_free(Sheet *sheet) {
    text_free(&sheet->texts);
    free(sheet->starts);
}

const char *sheet_heading(const Sheet *sheet, int column) {
    return sheet->texts.bytes + sheet->starts[column];
}

int sheet_column(const Sheet *sheet, const char *heading) {
    for (int column = 0; column < sheet->width; column++)
        if ((column < sheet->varied_from || column >= sheet->varied_to) &&
            strcmp(sheet_heading(sheet, column), heading) == 0)
            return column;
    return -1;
}

const char *sheet_at(const Sheet *sheet, size_t row, int column) {
    if (column < 0)
        return "";
    return sheet->texts.bytes + sheet->starts[(row + 1) * (size_t)sheet->width + (size_t)column];
}

const char *sheet_other(const Sheet *sheet, const char *heading) {
    int column = sheet_column(sheet, heading);
    for (size_t row = 1; row < sheet->rows; row++)
        if (strcmp(sheet_at(sheet, row, column), sheet_at(sheet, 0, column)) != 0)
            return sheet_at(sheet, row, column);
    return NULL;
}

bool sheet_holds(const Sheet *sheet, const char *heading, const char *text) {
    int column = sheet_column(sheet, heading);
    for (size_t row = 0; row < sheet->rows; row++)
        if (same_name(sheet_at(sheet, row, column), text))
            return true;
    return false;
}
