#include "scenario/points.h"

#include "base/read/number.h"
#include "base/read/source.h"
#include "scenario/read/header.h"
#include "scenario/read/spreadsheet.h"

#include <string.h>

#define DIGITS "0123456789"

typedef struct {
    size_t position; // among the cells of a row
    int axis;        // or -1 if its name was refused
} Column;

typedef struct {
    Arena *memory;
    Grid *grid;
    Faults *faults;
    Cells header;
    Column columns[MOST_AXES]; // those with names
    int column_count;
    size_t width; // of the header, in cells

    size_t row;
    double first_row_number; // or -1 if the rows are not numbered
    bool stray_reported;
    char decimal_mark; // the first that was seen
    Place decimal_place;
    bool mixture_reported;
    Text buffer;
} PointsTable;

// R and pandas leave their row numbers unnamed; pandas makes up a name when it reads them back.
static bool is_unnamed(const char *name) {
    return !*name || strcmp(name, "#") == 0 || strncmp(name, "Unnamed: ", 9) == 0;
}

static int add_axis(PointsTable *table, const Settings *settings, const char *name, Place place) {
    Slot slot;
    bool known = settings_find(settings, name, &slot);
    if (known && grid_find(table->grid, &slot) >= 0) {
        fault(table->faults, place, "%s has two columns. Remove one of them.", slot.path);
        return -1;
    }
    size_t word = strcspn(name, " |" SEPARATORS);
    if (!known && name[word] && table->header.separator == NO_SEPARATOR &&
        settings_find(settings, shortf("%.*s", (int)word, name).text, &slot)) {
        fault(table->faults, place,
              "%s is no parameter. If it is several, put commas, semicolons or tabs between the "
              "columns, in the header as in the rows.",
              quoted(name).text);
        return -1;
    }
    if (!grid_add_axis(table->grid, settings, name, place, table->faults))
        return -1;
    return table->grid->joined++;
}

static bool read_header(PointsTable *table, const Settings *settings) {
    Cells cells = table->header;
    for (Cell cell; cells_next(&cells, &cell); table->width++) {
        if (cell_is_empty(&cell))
            continue;
        if (!cell_check(&cell, table->faults))
            return false;
        if (table->column_count == MOST_AXES)
            return fault(table->faults, cell.place,
                         "the table has too many columns: the limit is %d.", MOST_AXES);
        SCOPED(arena_free) Arena scratch = {0};
        char *name = tidied(&scratch, cell_text(&cell, &table->buffer));
        if (!is_unnamed(name))
            table->columns[table->column_count++] =
                (Column){table->width, add_axis(table, settings, path_of_column(name), cell.place)};
    }
    Place place = {table->header.source, (size_t)(table->header.at - table->header.source->text),
                   NULL};
    return table->column_count > 0 ||
           fault(table->faults, place, "no column has a name. Head each with a parameter.");
}

// Among the rows a comment needs a space, unlike a spreadsheet's #N/A; and text may start with #.
static bool is_comment(const PointsTable *table, const char *line) {
    Column first = table->columns[0];
    if (line[0] != '#' || line[1] != ' ')
        return false;
    if (first.position > 0 || first.axis < 0)
        return true;
    Type type = table->grid->axes[first.axis].slot.param->type;
    return type != TYPE_TEXT && type != TYPE_ROW;
}

static const char *row_after(const PointsTable *table, const char *line) {
    do
        line = filled_line_after(line);
    while (line && is_comment(table, line));
    return line;
}

static bool count_rows(const PointsTable *table) {
    const Source *source = table->header.source;
    size_t rows = 0;
    for (const char *line = table->header.at; (line = row_after(table, line));)
        if (++rows > MOST_POINTS)
            return fault(table->faults, (Place){source, (size_t)(line - source->text), NULL},
                         "the table has too many rows: the limit is %s points. Split it here.",
                         with_commas(MOST_POINTS).text);
    return rows > 0 ||
           fault(table->faults, (Place){source, (size_t)(table->header.at - source->text), NULL},
                 "the table has no rows. Put the values of each point on a line below this one.");
}

// Whether this is 1,000 or 12.500: either thousands or a decimal.
static bool could_be_thousands(const char *text, const char *mark) {
    size_t lead = strspn(text, "+-"), digits = strspn(text + lead, DIGITS);
    return text + lead + digits == mark && digits >= 1 && digits <= 3 && text[lead] != '0' &&
           strspn(mark + 1, DIGITS) == 3 && !mark[4];
}

static void note_decimal_mark(PointsTable *table, char mark, Place place) {
    if (!table->decimal_mark) {
        table->decimal_mark = mark;
        table->decimal_place = place;
    } else if (mark != table->decimal_mark && !table->mixture_reported) {
        table->mixture_reported = true;
        fault(table->faults, place,
              "this number has a decimal %s, but one on line %d has a decimal %s. Use the same "
              "mark throughout.",
              mark == ',' ? "comma" : "point", line_of(table->decimal_place),
              mark == ',' ? "point" : "comma");
    }
}

// Turns a decimal comma into a point, or refuses a mark that could mean two things.
static bool settle_decimal_mark(PointsTable *table, const Slot *slot, const Cell *cell,
                                char *text) {
    char *mark = strpbrk(text, ",.");
    if (!mark || strpbrk(mark + 1, ",.") || !strspn(mark + 1, DIGITS))
        return true; // no decimal, so value_read() can judge it as it stands
    bool whole = slot->param->type != TYPE_CHANCE;
    if (whole && could_be_thousands(text, mark))
        return fault(table->faults, cell->place,
                     "%s is %s, which could mean thousands or a decimal. Write a whole number "
                     "without a %s.",
                     slot->path, text, *mark == ',' ? "comma" : "point");
    char typed = *mark;
    *mark = '.';
    double number = 0;
    const char *hint = "";
    if ((whole ? read_whole : read_share)(text, &number, &hint) && (whole || number <= 1)) {
        note_decimal_mark(table, typed, cell->place);
        return true;
    }
    *mark = typed;
    if (typed == ',' && table->header.separator == NO_SEPARATOR && !cell->quoted)
        return fault(table->faults, cell->place,
                     "%s could be a decimal or two cells, but the header names only %s. Give one "
                     "%s on each line, or name the second column.",
                     quoted(text).text, slot->path, whole ? "whole number" : "chance");
    return true;
}

// A table of nothing but numbers writes a switch as 1.0 or 0.000000e+00.
static const char *plain_switch(const char *text) {
    double number = 0;
    const char *hint = "";
    if (!read_whole(text, &number, &hint) || (number != 0 && number != 1))
        return text;
    return number == 1 ? "1" : "0";
}

static void read_value(PointsTable *table, Axis *axis, const Cell *cell) {
    const Param *param = axis->slot.param;
    if (cell_is_empty(cell)) {
        fault(table->faults, cell->place,
              "the cell for %s is empty. Every row needs a value in every column.",
              axis->slot.path);
        return;
    }
    const char *text = unguarded(cell_text(cell, &table->buffer));
    SCOPED(arena_free) Arena scratch = {0};
    bool good = true;
    if (strpbrk(text, ",.") &&
        (is_numeric(param) || (param->type == TYPE_DICE && !strchr(text, '{')) ||
         param->type == TYPE_SWITCH)) {
        char *tidy = tidied(&scratch, text);
        good = settle_decimal_mark(table, &axis->slot, cell, tidy);
        text = param->type == TYPE_SWITCH ? plain_switch(tidy) : tidy;
    }
    Value value;
    if (good && value_read(table->memory, &axis->slot, text, &value, cell->place, table->faults))
        axis_add_value(axis, value);
}

// Only a count from 0 or 1 is surely no parameter that has lost its name.
static bool is_row_number(PointsTable *table, const Cell *cell) {
    double number = 0;
    const char *hint = "";
    if (!read_whole(cell_text(cell, &table->buffer), &number, &hint))
        return false;
    if (table->row == 0 && (number == 0 || number == 1))
        table->first_row_number = number;
    return table->first_row_number >= 0 && number == table->first_row_number + (double)table->row;
}

static void check_unnamed(PointsTable *table, const Cell *cell, size_t position) {
    if (cell_is_empty(cell) || table->stray_reported ||
        (position == 0 && is_row_number(table, cell)))
        return;
    table->stray_reported = true;
    fault(table->faults, cell->place,
          "this column has no name%s. Name it in the header, or remove it%s.",
          position == 0 ? ", and does not count the rows from 0 or 1" : "",
          position == 0 ? " (index=False in pandas, row.names=FALSE in R)" : "");
}

// The cells of a ragged row may stand under the wrong names, so its values are left unread.
static bool check_shape(const PointsTable *table, Cells cells) {
    size_t count = 0, needed = table->columns[table->column_count - 1].position + 1;
    const char *end = strchrnul(cells.at, '\n');
    for (Cell cell; cells_next(&cells, &cell); count++) {
        if (!cell_check(&cell, table->faults))
            return false;
        if (count >= table->width && !cell_is_empty(&cell))
            return fault(table->faults, cell.place,
                         "this row has more cells than the header's %zu. Remove this one, or name "
                         "its column.%s",
                         table->width,
                         cells.separator == ','
                             ? " A value that holds a comma needs quotes: \"0,25\"."
                             : "");
    }
    return count >= needed ||
           fault(table->faults, (Place){cells.source, (size_t)(end - cells.source->text), NULL},
                 "this row has %zu cell%s, but the header has %zu. Give a value for every column, "
                 "with %s between them.",
                 count, plural((int64_t)count), needed,
                 cells.separator == ','      ? "commas"
                 : cells.separator == ';'    ? "semicolons"
                 : cells.separator == '\t'   ? "tabs"
                 : cells.separator == BLANKS ? "spaces"
                                             : "bars");
}

static void read_row(PointsTable *table, const char *line) {
    Cells cells = {table->header.source, line, table->header.separator};
    if (!check_shape(table, cells))
        return;
    const Column *column = table->columns, *end = column + table->column_count;
    Cell cell;
    for (size_t position = 0; cells_next(&cells, &cell); position++) {
        if (column == end || column->position != position) {
            check_unnamed(table, &cell, position);
            continue;
        }
        if (column->axis >= 0)
            read_value(table, &table->grid->axes[column->axis], &cell);
        column++;
    }
}

bool points_read(Arena *memory, const Source *source, const Settings *settings, Grid *grid,
                 Faults *faults) {
    PointsTable table = {.memory = memory, .grid = grid, .faults = faults, .first_row_number = -1};
    int earlier_faults = faults->count;
    if (heading_read(source, settings, &table.header, faults) && read_header(&table, settings) &&
        count_rows(&table))
        for (const char *line = table.header.at; (line = row_after(&table, line)); table.row++)
            read_row(&table, line);
    text_free(&table.buffer);
    if (faults->count > earlier_faults)
        grid_free(grid); // its columns may differ in length
    return faults->count == earlier_faults;
}
