#include "cli/reopen/varied.h"

#include "base/names.h"
#include "base/read/number.h"
#include "report/tables/results.h"
#include "scenario/read/spreadsheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_AXES_AS_FIELDS = 2, MOST_POINTS_RECALLED = 1000 };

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
    return strcasestr(all.bytes, set.bytes) || strcasestr(all.bytes, bare.bytes);
}

static const char *path_at(const Sheet *sheet, size_t column) {
    return path_of_column(sheet_heading(sheet, (int)column));
}

static void spell_values(Sheet *sheet, int column, const Param *param) {
    for (size_t row = 0; row < sheet->rows; row++) {
        const char *cell = sheet_at(sheet, row, column);
        double number = sheet_figure(sheet, cell).value;
        if (param->type == TYPE_SWITCH)
            sheet_put(sheet, row, column, shortf("%s", in_english(cell)));
        else if (is_numeric(param) && !isnan(number))
            sheet_put(sheet, row, column,
                      strchr(cell, '%') ? real_text(number) : exact_number(number));
    }
}

// muster puts them between "ruleset" and "changes". One that was moved is known by its name, unless
// a column of figures may have that name too. The rows of a list may be new with the changes.
void mark_parameters(Sheet *sheet, const Settings *settings) {
    const RuleSet *rules = settings->rules;
    int ruleset = sheet_column(sheet, "ruleset"), changes = sheet_column(sheet, "changes");
    bool lists_games = sheet_has(sheet, "outcome");
    for (int column = 0; column < sheet->width; column++) {
        const char *heading = sheet_heading(sheet, column), *path = path_of_column(heading);
        Slot slot;
        bool is_named = settings_find(settings, path, &slot);
        bool is_metric =
            lists_games && metric_named(rules->metrics, rules->metric_count, path) >= 0;
        bool may_be_figures = path == heading && (rules->is_users || is_metric);
        sheet->is_parameter[column] = column > ruleset && column < changes
                                          ? is_named || strchr(path, '.')
                                          : is_named && !may_be_figures;
        if (is_named && sheet->is_parameter[column])
            spell_values(sheet, column, slot.param);
    }
}

static Places varied_columns(const Sheet *sheet) {
    Places columns = {0};
    const char *links = sheet_first(sheet, "links");
    for (int at = 0; at < sheet->width; at++)
        if (sheet->is_parameter[at] && !lists_path(links, path_at(sheet, (size_t)at)))
            APPEND(columns.items, columns.count, (size_t)at);
    return columns;
}

static bool is_same(const Sheet *sheet, size_t column, size_t row, size_t other) {
    return strcmp(sheet_at(sheet, row, (int)column), sheet_at(sheet, other, (int)column)) == 0;
}

static bool is_same_point(const Sheet *sheet, Places columns, size_t row, size_t other) {
    FOR_EACH (column, columns.items, columns.count)
        if (!is_same(sheet, *column, row, other))
            return false;
    return true;
}

// The first row of each point that was played. The rows may have been sorted.
static Places first_rows(const Sheet *sheet, Places columns, bool keeps_repeats) {
    Places rows = {0};
    for (size_t row = 0; row < sheet->rows; row++) {
        bool is_new = keeps_repeats || *sheet_at(sheet, row, (int)columns.items[0]);
        size_t recalled = keeps_repeats ? 0 : least_u64(rows.count, MOST_POINTS_RECALLED);
        for (size_t back = 1; back <= recalled && is_new; back++)
            is_new = !is_same_point(sheet, columns, row, rows.items[rows.count - back]);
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
    SCOPED(places_free) Places rows = first_rows(sheet, columns, sheet_has(sheet, "built_in"));
    if (rows.count == 0)
        return false;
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

bool add_candidates(const Reopening *reopening) {
    const Sheet *sheet = reopening->sheet;
    SCOPED(places_free) Places columns = varied_columns(sheet);
    FOR_EACH (column, columns.items, columns.count) {
        const char *path = path_at(sheet, *column);
        SCOPED(places_free) Places rows = first_rows(sheet, (Places){column, 1}, false);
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
