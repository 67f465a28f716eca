#include "scenario/read/sheet.h"

#include "base/memory.h"
#include "base/names.h"
#include "scenario/read/spreadsheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TITLE_LINES = 100, MOST_COLUMNS = 1 << 14 };

static int count_names(Cells cells, const char *const *names) {
    SCOPED_TEXT buffer = {0};
    unsigned found = 0;
    Cell cell;
    for (int column = 0; column < MOST_COLUMNS && cells_next(&cells, &cell); column++) {
        int name = name_index(cell_text(&cell, &buffer), names);
        found |= name < 0 ? 0 : 1U << name;
    }
    return __builtin_popcount(found);
}

// Of games, of dice, or of the odds within one game.
static bool is_header(Cells line) {
    return count_names(line, STRINGS("scenario", "ruleset", "changes", "seed", "complete")) >= 3 ||
           count_names(line, STRINGS("notation", "value", "chance", "at_least")) >= 3 ||
           count_names(line, STRINGS("stage", "win_a", "turning_point")) == 3;
}

bool sheet_find_header(const Source *source, Cells *header) {
    const char *line = filled_line_from(source->text);
    for (int i = 0; line && i < MOST_TITLE_LINES; i++, line = filled_line_after(line))
        for (const char *separator = SEPARATORS "|"; *separator; separator++) {
            *header = (Cells){source, line, *separator};
            if (is_header(*header))
                return true;
        }
    return false;
}

// R writes NA for a blank.
static void add_cell(Sheet *sheet, const Cell *cell, Text *buffer) {
    const char *text = cell_text(cell, buffer);
    bool is_missing = strcmp(text, "NA") == 0 || strcmp(text, "NaN") == 0;
    text = is_missing ? "" : unguarded(text);
    APPEND(sheet->starts, sheet->cell_count, (uint32_t)sheet->texts.length);
    text_add_bytes(&sheet->texts, text, strlen(text) + 1);
}

static bool read_row(Sheet *sheet, Cells cells, Faults *faults) {
    Place place = {cells.source, (size_t)(cells.at - cells.source->text), NULL};
    SCOPED_TEXT buffer = {0};
    int count = 0;
    for (Cell cell; cells_next(&cells, &cell);) {
        if (!cell_check(&cell, faults))
            return false;
        if (count < sheet->width || !cell_is_empty(&cell)) {
            add_cell(sheet, &cell, &buffer);
            count++;
        }
    }
    return count == sheet->width ||
           fault(faults, place,
                 "this row has %d cell%s, but the header has %d. Was it cut short, or changed?",
                 count, plural(count), sheet->width);
}

// A second header, where tables were joined; or a note or a total, which names no game or seed.
static bool is_aside(const Sheet *sheet, size_t row, int ruleset, int seed) {
    const char *name = sheet_at(sheet, row, ruleset);
    return ruleset >= 0 && (same_name(name, "ruleset") || (!*name && !*sheet_at(sheet, row, seed)));
}

// A share shows it, since none reaches a thousand.
static char decimal_mark_of(const Sheet *sheet) {
    for (const char *const *name = STRINGS("confidence", "win_a", "share", "chance", "going");
         *name; name++) {
        int column = sheet_column(sheet, *name);
        for (size_t row = 0; row < sheet->rows; row++) {
            const char *mark = strpbrk(sheet_at(sheet, row, column), ".,");
            if (mark)
                return *mark;
        }
    }
    return sheet->separator == ';' ? ',' : '.';
}

bool sheet_read(Sheet *sheet, Cells header, Faults *faults) {
    Cells cells = header;
    SCOPED_TEXT buffer = {0};
    sheet->separator = header.separator;
    for (Cell cell; cells_next(&cells, &cell); sheet->width++) {
        if (sheet->width == MOST_COLUMNS)
            return fault(faults, cell.place, "the table has too many columns.");
        add_cell(sheet, &cell, &buffer);
    }
    sheet->is_parameter = allocate((size_t)sheet->width, sizeof *sheet->is_parameter);
    int ruleset = sheet_column(sheet, "ruleset"), seed = sheet_column(sheet, "seed");
    for (const char *line = header.at; (line = filled_line_after(line));) {
        if (strncmp(line, "# ", 2) == 0)
            continue;
        if (!read_row(sheet, (Cells){header.source, line, header.separator}, faults))
            return false;
        if (is_aside(sheet, sheet->rows, ruleset, seed))
            sheet->cell_count -= (size_t)sheet->width;
        else
            sheet->rows++;
    }
    if (sheet->rows == 0)
        return fault(faults, labelled(header.source->name), "the table has no rows.");
    sheet->decimal_mark = decimal_mark_of(sheet);
    return true;
}

void sheet_free(Sheet *sheet) {
    text_free(&sheet->texts);
    free(sheet->starts);
    free(sheet->is_parameter);
}

const char *sheet_heading(const Sheet *sheet, int column) {
    return sheet->texts.bytes + sheet->starts[column];
}

int sheet_column(const Sheet *sheet, const char *heading) {
    for (int column = 0; column < sheet->width; column++)
        if (!sheet->is_parameter[column] && same_name(sheet_heading(sheet, column), heading))
            return column;
    return -1;
}

static uint32_t *start_of(const Sheet *sheet, size_t row, int column) {
    return &sheet->starts[(row + 1) * (size_t)sheet->width + (size_t)column];
}

const char *sheet_at(const Sheet *sheet, size_t row, int column) {
    return column < 0 ? "" : sheet->texts.bytes + *start_of(sheet, row, column);
}

void sheet_put(Sheet *sheet, size_t row, int column, ShortText text) {
    if (strcmp(sheet_at(sheet, row, column), text.text) == 0)
        return;
    *start_of(sheet, row, column) = (uint32_t)sheet->texts.length;
    text_add_bytes(&sheet->texts, text.text, strlen(text.text) + 1);
}

const char *sheet_other(const Sheet *sheet, const char *heading) {
    int column = sheet_column(sheet, heading);
    for (size_t row = 1; row < sheet->rows; row++)
        if (strcmp(sheet_at(sheet, row, column), sheet_at(sheet, 0, column)) != 0)
            return sheet_at(sheet, row, column);
    return NULL;
}

bool sheet_holds(const Sheet *sheet, const char *heading, const char *word) {
    int column = sheet_column(sheet, heading);
    for (size_t row = 0; row < sheet->rows; row++)
        if (same_name(in_english(sheet_at(sheet, row, column)), word))
            return true;
    return false;
}

// With a decimal point, and no marks between its thousands.
static ShortText plain_digits(const char *cell, char decimal_mark) {
    ShortText plain = {""};
    size_t length = 0;
    for (const char *at = cell; *at && length + 1 < sizeof plain.text; at++) {
        bool parts_thousands = strchr(",. ", *at) && *at != decimal_mark && at > cell &&
                               cell[*cell == '-'] != '0' && strspn(at + 1, "0123456789") == 3;
        if (!parts_thousands)
            plain.text[length++] = (char)(*at == ',' ? '.' : *at);
    }
    return plain;
}

Figure sheet_figure(const Sheet *sheet, const char *cell) {
    ShortText plain = plain_digits(cell, sheet->decimal_mark);
    char *end = NULL;
    double value = strtod(plain.text, &end);
    const char *point = strchr(plain.text, '.'), *exponent = strpbrk(plain.text, "eE");
    if (end == plain.text || end[strspn(end, " %")] || strpbrk(plain.text, "xX") ||
        !isfinite(value))
        return (Figure){NAN, 0};
    double scale = strchr(end, '%') ? 100 : 1;
    double decimals = point ? (double)strspn(point + 1, "0123456789") : 0;
    double unit = pow(10, (exponent ? strtod(exponent + 1, NULL) : 0) - decimals);
    return (Figure){value / scale, unit / scale};
}

const char *in_english(const char *cell) {
    if (name_index(cell, STRINGS("true", "wahr", "vrai", "verdadero", "vero", "waar")) >= 0)
        return "true";
    if (name_index(cell, STRINGS("false", "falsch", "faux", "falso", "onwaar")) >= 0)
        return "false";
    return cell;
}
