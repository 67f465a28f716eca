#include "cli/reopen/varied.h"

#include "base/read/number.h"
#include "report/tables/csv.h"
#include "scenario/read/spreadsheet.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_AXES_AS_FIELDS = 2 };

// Numbers of rows, or of columns.
typedef struct {
    size_t *items, count;
} Places;

static void places_free(Places *places) {
    free(places->items);
}

// Whether a list such as "a=1; b=2" or "a; b" has this path.
static bool lists_path(const char *list, const char *path) {
    SCOPED_TEXT all = text_format("; %s;", list), set = text_format("; %s=", path),
                bare = text_format("; %s;", path);
    return strstr(all.bytes, set.bytes) || strstr(all.bytes, bare.bytes);
}

static const char *path_at(const Sheet *sheet, size_t column) {
    return path_of_column(sheet_heading(sheet, (int)column));
}

static Places varied_columns(const Sheet *sheet) {
    Places columns = {0};
    for (int at = sheet->varied_from; at < sheet->varied_to; at++)
        if (!lists_path(sheet_first(sheet, "links"), path_at(sheet, (size_t)at)))
            APPEND(columns.items, columns.count, (size_t)at);
    return columns;
}

static bool is_same(const Sheet *sheet, size_t column, size_t row, size_t other) {
    return strcmp(sheet_at(sheet, row, (int)column), sheet_at(sheet, other, (int)column)) == 0;
}

// The first row of each point. Only a summary has one row for each.
static Places first_rows(const Sheet *sheet, Places columns) {
    Places rows = {0};
    bool is_summary = sheet_has(sheet, "built_in");
    for (size_t row = 0; row < sheet->rows; row++) {
        bool is_new = row == 0 || is_summary;
        FOR_EACH (column, columns.items, columns.count)
            is_new = is_new || !is_same(sheet, *column, row, row - 1);
        if (is_new)
            APPEND(rows.items, rows.count, row);
    }
    return rows;
}

// If the points make a grid, gives the rows that hold each column's values.
static bool find_axes(const Sheet *sheet, Places columns, Places rows, Places *axes) {
    size_t stride = 1;
    for (size_t i = columns.count; i-- > 0; stride *= axes[i].count) {
        size_t column = columns.items[i];
        for (size_t point = 0; point < rows.count; point += stride) {
            if (point > 0 && i > 0 && is_same(sheet, column, rows.items[point], rows.items[0]))
                break;
            APPEND(axes[i].items, axes[i].count, rows.items[point]);
        }
        for (size_t point = 0; point < rows.count; point++)
            if (!is_same(sheet, column, rows.items[point],
                         axes[i].items[point / stride % axes[i].count]))
                return false;
    }
    return stride == rows.count;
}

// The step between rising whole numbers, if it is even; or else 0.
static double step_of(const Sheet *sheet, size_t column, Places rows) {
    double step = 0, last = 0, number = 0;
    const char *hint = "";
    for (size_t i = 0; i < rows.count; i++) {
        if (!read_whole(sheet_at(sheet, rows.items[i], (int)column), &number, &hint) ||
            (i > 1 && number - last != step))
            return 0;
        step = number - last;
        last = number;
    }
    return step > 0 ? step : 0;
}

static void add_axis(const Reopening *reopening, const char *option, size_t column, Places rows) {
    const Sheet *sheet = reopening->sheet;
    SCOPED_TEXT axis = text_format("%s=", path_at(sheet, column));
    Slot slot;
    bool has_ranges =
        settings_find(&reopening->scenario->settings, path_at(sheet, column), &slot) &&
        is_numeric(slot.param);
    double step = has_ranges ? step_of(sheet, column, rows) : 0;
    bool is_range = rows.count > 2 && step > 0;
    if (is_range)
        text_addf(&axis, "%s..%s%s", sheet_at(sheet, rows.items[0], (int)column),
                  sheet_at(sheet, rows.items[rows.count - 1], (int)column),
                  step > 1 ? shortf(":%.0f", step).text : "");
    for (size_t i = 0; !is_range && i < rows.count; i++) {
        const char *value = sheet_at(sheet, rows.items[i], (int)column);
        const char *quote = strchr(value, ',') ? "\"" : "";
        text_addf(&axis, "%s%s%s%s", i ? "," : "", quote, value, quote);
    }
    add_option(reopening, option, axis.bytes);
}

// --vary would take such a value for something else.
static bool has_awkward_value(const Sheet *sheet, Places columns, Places rows) {
    FOR_EACH (column, columns.items, columns.count)
        FOR_EACH (row, rows.items, rows.count)
            if (strpbrk(sheet_at(sheet, *row, (int)*column), "\"';"))
                return true;
    return false;
}

static void write_points(Text *text, const Sheet *sheet, Places columns, Places rows) {
    Csv csv = csv_begin_file(text, CSV_STANDARD);
    FOR_EACH (column, columns.items, columns.count)
        csv_text(&csv, sheet_heading(sheet, (int)*column));
    csv_end_row(&csv);
    FOR_EACH (row, rows.items, rows.count) {
        FOR_EACH (column, columns.items, columns.count)
            csv_text(&csv, sheet_at(sheet, *row, (int)*column));
        csv_end_row(&csv);
    }
}

bool add_points(Reopening *reopening) {
    const Sheet *sheet = reopening->sheet;
    SCOPED(places_free) Places columns = varied_columns(sheet);
    if (columns.count == 0)
        return false;
    SCOPED(places_free) Places rows = first_rows(sheet, columns);
    Places axes[MOST_AXES_AS_FIELDS] = {0};
    if (columns.count <= MOST_AXES_AS_FIELDS && !has_awkward_value(sheet, columns, rows) &&
        find_axes(sheet, columns, rows, axes)) {
        for (size_t i = 0; i < columns.count; i++)
            add_axis(reopening, "vary", columns.items[i], axes[i]);
    } else {
        write_points(&reopening->points, sheet, columns, rows);
    }
    FOR_EACH (axis, axes, MOST_AXES_AS_FIELDS)
        places_free(axis);
    return true;
}

// The first row of each value. A tune has at most a thousand answers, so more is a damaged file.
static Places distinct_rows(const Sheet *sheet, size_t column) {
    enum { MOST_VALUES_LISTED = 2000 };
    Places rows = {0};
    for (size_t row = 0; row < sheet->rows && rows.count < MOST_VALUES_LISTED; row++) {
        bool is_new = *sheet_at(sheet, row, (int)column) != '\0';
        FOR_EACH (earlier, rows.items, rows.count)
            is_new = is_new && !is_same(sheet, column, row, *earlier);
        if (is_new)
            APPEND(rows.items, rows.count, row);
    }
    return rows;
}

bool add_candidates(const Reopening *reopening) {
    const Sheet *sheet = reopening->sheet;
    SCOPED(places_free) Places columns = varied_columns(sheet);
    FOR_EACH (column, columns.items, columns.count) {
        const char *path = path_at(sheet, *column);
        SCOPED(places_free) Places rows = distinct_rows(sheet, *column);
        if (rows.count == 0)
            return fault(reopening->faults, reopening->place,
                         "this search found no answer, and a CSV does not record which values of "
                         "%s were tried. Open the same result as JSON, which does.",
                         path);
        add_axis(reopening, lists_path(sheet_first(sheet, "tuned"), path) ? "vary" : "for", *column,
                 rows);
    }
    return true;
}
