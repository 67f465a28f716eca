#include "scenario/read/header.h"

#include "base/read/number.h"
#include "base/read/source.h"
#include "scenario/grid.h"
#include "scenario/read/spreadsheet.h"

#include <string.h>

// Bounds on the search, so that a file which is no table is soon refused.
enum { MOST_TITLE_LINES = 20, MOST_CELLS_WEIGHED = 2 * MOST_AXES };

// What a line holds when it is split in one way.
typedef struct {
    Cells cells;
    int count, filled, names, numbers;
} Split;

static bool is_number(char *text) {
    double number = 0;
    const char *hint = "";
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    return read_share(text, &number, &hint);
}

static Split split(Cells cells, const Settings *settings) {
    Split found = {.cells = cells};
    SCOPED(arena_free) Arena scratch = {0};
    Cell cell;
    for (; found.count < MOST_CELLS_WEIGHED && cells_next(&cells, &cell); found.count++) {
        size_t length = (size_t)(cell.end - cell.start);
        found.filled += length > 0;
        if (length == 0 || length > PATH_SIZE || cell.flaw != CELL_SOUND)
            continue;
        char *text = tidied(&scratch, arena_text(&scratch, cell.start, length));
        Slot slot;
        found.names += settings_find(settings, path_of_column(text), &slot);
        found.numbers += is_number(text);
    }
    return found;
}

// Spaces also part the words of a name or a title, so they count only where the line is all names
// or all numbers, or has a name above a row of as many cells and some numbers.
static bool parted_by_blanks(Split line, const Settings *settings) {
    const char *below = filled_line_after(line.cells.at);
    Split next = split((Cells){line.cells.source, below, BLANKS}, settings);
    if (line.count < 2 || line.names == 0)
        return line.count > 1 && line.numbers == line.count;
    return line.names == line.count ? next.count > 1 || !below
                                    : next.count == line.count && next.numbers > 0;
}

// By the declared separator, or else by the one that gives most names, and then most cells.
static Split best_split(Cells file, const char *line, const Settings *settings) {
    Split best =
        split((Cells){file.source, line, file.separator ? file.separator : NO_SEPARATOR}, settings);
    for (const char *separator = SEPARATORS; *separator && !file.separator; separator++) {
        Split other = split((Cells){file.source, line, *separator}, settings);
        if (other.names > best.names || (other.names == best.names && other.count > best.count))
            best = other;
    }
    if (file.separator || best.names > 0 || best.count > 1)
        return best;
    Split words = split((Cells){file.source, line, BLANKS}, settings);
    return parted_by_blanks(words, settings) ? words : best;
}

static Place place_of(Cells file, const char *at) {
    return (Place){.source = file.source, .offset = (size_t)(at - file.source->text)};
}

// Takes Excel's first line "sep=;", if it is there.
static void take_separator(Cells *file) {
    const char *at = file->at ? file->at + (*file->at == '"') : "";
    if (strncasecmp(at, "sep=", 4) == 0 && at[4] && strchr(SEPARATORS "|", at[4])) {
        file->separator = at[4];
        file->at = filled_line_after(at);
    }
}

// A lone # is no comment: it heads a column of row numbers.
static const char *comment_in(const char *line) {
    line += strspn(line, " \"");
    return line[0] == '#' && !strchr(SEPARATORS "\"", line[1]) ? line + 1 : NULL;
}

// NumPy writes its header as a comment.
static bool header_in_comment(Cells file, const char *comment, const Settings *settings,
                              Cells *header) {
    Split found = best_split(file, comment, settings);
    *header = found.cells;
    return found.names > 0;
}

static bool is_value_under(const Cell *name, const Cell *cell, const Settings *settings) {
    SCOPED(arena_free) Arena scratch = {0};
    SCOPED_TEXT buffer = {0};
    Faults unwanted = {0};
    Slot slot;
    Value value;
    bool fits = settings_find(settings, path_of_column(tidied(&scratch, cell_text(name, &buffer))),
                              &slot) &&
                slot.param->type != TYPE_TEXT && slot.param->type != TYPE_ROW &&
                value_read(&scratch, &slot, cell_text(cell, &buffer), &value, NOWHERE, &unwanted);
    text_free(&unwanted.text);
    return fits;
}

// Whether half or more of the line's filled cells are numbers, or values of their columns.
static bool could_be_point(const char *line, Cells header, const Settings *settings) {
    Cells cells = {header.source, line, header.separator};
    Split found = split(cells, settings);
    int values = 0;
    Cell name, cell;
    for (int i = 0; i < found.count && cells_next(&header, &name) && cells_next(&cells, &cell); i++)
        values += is_value_under(&name, &cell, settings);
    return 2 * greatest(values, found.numbers) >= greatest(found.filled, 1);
}

static bool check_titles(Cells file, const Cells *header, const Settings *settings,
                         Faults *faults) {
    for (const char *line = file.at; line != header->at; line = filled_line_after(line)) {
        if (!comment_in(line) && could_be_point(line, *header, settings))
            return fault(faults, place_of(file, line),
                         "this line could be a title or a point, but the header is on line %d. "
                         "Move it below the header, or start it with # to leave it out.",
                         line_of(place_of(file, header->at)));
    }
    return true;
}

// The line that names most parameters, above the first that holds a number and follows a name.
static Split likeliest_header(Cells file, const Settings *settings) {
    Split best = {0};
    int seen = 0;
    for (const char *line = file.at; line && seen <= MOST_TITLE_LINES;
         line = filled_line_after(line)) {
        if (comment_in(line))
            continue;
        Split found = best_split(file, line, settings);
        if (best.names > 0 && found.numbers > 0)
            break;
        if (seen++ == 0 || found.names > best.names)
            best = found;
    }
    return best;
}

bool heading_read(const Source *source, const Settings *settings, Cells *header, Faults *faults) {
    Cells file = {.source = source, .at = filled_line_from(source->text)};
    take_separator(&file);
    Split best = likeliest_header(file, settings);
    if (best.names > 0) {
        *header = best.cells;
        return check_titles(file, header, settings, faults);
    }
    const char *comment = NULL;
    for (const char *line = file.at; line != best.cells.at; line = filled_line_after(line))
        comment = comment_in(line);
    if (comment && header_in_comment(file, comment, settings, header))
        return true;
    *header = best.cells;
    if (header->at && best.numbers == 0)
        return true; // its names are all wrong, and each will be reported
    return fault(faults, place_of(file, header->at ? header->at : source->text),
                 "%s. Its first row must name a parameter for each column, and each later row give "
                 "their values. `muster describe %s` lists the names.",
                 header->at ? "the table has no header" : "the file is empty",
                 settings->rules->name);
}
