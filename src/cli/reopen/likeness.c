#include "cli/reopen/likeness.h"

#include "base/memory.h"
#include "base/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A spreadsheet keeps about so much of a figure, unless it is told to show less.
#define KEPT_PRECISION 1e-8

enum { MOST_ROWS_PASSED_OVER = 5000000 }; // since a large table may have been shuffled

const char *const likeness_names[] = {"different", "rounded", "same", NULL};

typedef struct {
    int opened, again;
    bool names_the_row; // other words, such as a title, may have been changed
} Shared;

typedef struct {
    const Sheet *opened, *again;
    Shared *columns;
    size_t count;
} Comparison;

// A parameter and a metric may have one name, so a column is taken only once.
static void pair_columns(Comparison *pair) {
    const Sheet *opened = pair->opened, *again = pair->again;
    SCOPED(free_pointer) bool *is_taken = allocate((size_t)opened->width, sizeof *is_taken);
    int ruleset = sheet_column(again, "ruleset"), changes = sheet_column(again, "changes");
    for (int column = 0; column < again->width; column++) {
        const char *name = sheet_heading(again, column);
        int other = 0;
        while (other < opened->width &&
               (is_taken[other] || !same_name(sheet_heading(opened, other), name)))
            other++;
        if (other == opened->width)
            continue;
        is_taken[other] = true;
        bool names_the_row =
            (column > ruleset && column < changes) ||
            name_index(name, STRINGS("outcome", "metric", "path", "value", "side")) >= 0;
        APPEND(pair->columns, pair->count, ((Shared){other, column, names_the_row}));
    }
}

static Likeness compare_cells(const Comparison *pair, Shared column, size_t row, size_t other) {
    const char *opened = sheet_at(pair->opened, row, column.opened);
    const char *again = sheet_at(pair->again, other, column.again);
    if (strcmp(opened, again) == 0)
        return SAME;
    Figure shown = sheet_figure(pair->opened, opened), exact = sheet_figure(pair->again, again);
    if (isnan(shown.value) && isnan(exact.value))
        return !column.names_the_row || same_name(in_english(opened), in_english(again))
                   ? SAME
                   : DIFFERENT;
    double gap = fabs(shown.value - exact.value);
    if (gap <= KEPT_PRECISION * fmax(fabs(exact.value), 1))
        return SAME;
    return !column.names_the_row && gap <= shown.unit / 2 + KEPT_PRECISION ? ROUNDED : DIFFERENT;
}

static Likeness compare_rows(const Comparison *pair, size_t row, size_t other) {
    Likeness least = SAME;
    for (size_t i = 0; i < pair->count && least != DIFFERENT; i++) {
        Likeness cell = compare_cells(pair, pair->columns[i], row, other);
        least = cell < least ? cell : least;
    }
    return least;
}

// Each search goes on from the last row that was found, so a table in order takes one pass.
Likeness likeness_of(const Sheet *opened, const Sheet *again) {
    Comparison pair = {opened, again, NULL, 0};
    pair_columns(&pair);
    Likeness least = SAME;
    size_t next = 0, last = opened->rows + MOST_ROWS_PASSED_OVER;
    for (size_t row = 0; row < opened->rows && least != DIFFERENT; row++) {
        Likeness found = DIFFERENT;
        for (size_t end = least_u64(next + again->rows, last); next < end && found == DIFFERENT;)
            found = compare_rows(&pair, row, next++ % again->rows);
        least = found < least ? found : least;
    }
    free(pair.columns);
    return least;
}
