#include "scenario/read/cells.h"

#include "base/read/source.h"

#include <string.h>

static bool ends_cell(char c, char separator) {
    return !c || c == '\n' || c == separator || (separator == BLANKS && c == '\t');
}

static size_t padding_length(const char *at, char separator) {
    return ends_cell(*at, separator) ? 0 : space_length(at);
}

static const char *past_padding(const char *at, char separator) {
    for (size_t length; (length = padding_length(at, separator)) > 0;)
        at += length;
    return at;
}

static const char *read_plain(const char *at, char separator, Cell *cell) {
    cell->start = cell->end = at;
    while (!ends_cell(*at, separator)) {
        size_t padding = (*at & 0xC0) == 0x80 ? 0 : padding_length(at, separator);
        at += padding ? padding : 1;
        if (!padding)
            cell->end = at;
    }
    return at;
}

static const char *read_quoted(const char *at, char separator, Cell *cell) {
    cell->start = ++at;
    while (*at && *at != '\n' && (at[0] != '"' || at[1] == '"'))
        at += *at == '"' ? 2 : 1;
    cell->end = at;
    if (*at != '"') {
        cell->flaw = CELL_UNCLOSED;
        return at;
    }
    if (past_padding(cell->start, NO_SEPARATOR) == at)
        cell->start = at;
    for (at = past_padding(at + 1, separator); !ends_cell(*at, separator); at++)
        cell->flaw = CELL_TEXT_AFTER_QUOTE;
    return at;
}

bool cells_next(Cells *cells, Cell *cell) {
    if (!cells->at)
        return false;
    bool blanks = cells->separator == BLANKS;
    const char *at = past_padding(cells->at, blanks ? NO_SEPARATOR : cells->separator);
    *cell = (Cell){.place = {.source = cells->source, .offset = (size_t)(at - cells->source->text)},
                   .quoted = *at == '"'};
    at = (cell->quoted ? read_quoted : read_plain)(at, cells->separator, cell);
    if (blanks && ends_cell(*past_padding(at, NO_SEPARATOR), NO_SEPARATOR))
        at = past_padding(at, NO_SEPARATOR);
    cells->at = *at && *at != '\n' ? at + 1 : NULL;
    return true;
}

const char *cell_text(const Cell *cell, Text *buffer) {
    text_clear(buffer);
    for (const char *at = cell->start; at < cell->end; at += cell->quoted && *at == '"' ? 2 : 1)
        text_add_char(buffer, *at);
    return text_string(buffer);
}

bool cell_check(const Cell *cell, Faults *faults) {
    if (cell->flaw == CELL_UNCLOSED)
        return fault(
            faults, cell->place,
            "this quote is not closed. Add a \" at the end of the cell, on the same line.");
    if (cell->flaw == CELL_TEXT_AFTER_QUOTE)
        return fault(faults, cell->place,
                     "this cell goes on after its closing quote. Put the quotes round all of it, "
                     "or add the missing separator.");
    return true;
}

static bool is_blank(const char *at) {
    if (strncmp(at, "```", 3) == 0) // a forum's fence, with at most a word such as csv
        return ends_cell(at[strspn(at, "` abcdefghijklmnopqrstuvwxyz")], NO_SEPARATOR);
    bool quotes = false, separators = false;
    while (!ends_cell(*at, NO_SEPARATOR)) {
        bool separator = strchr(SEPARATORS, *at) != NULL;
        size_t length = separator || *at == '"' ? 1 : space_length(at);
        if (length == 0)
            return false;
        quotes |= *at == '"';
        separators |= separator;
        at += length;
    }
    return separators || !quotes; // a lone "" is how pandas writes a missing value
}

const char *filled_line_from(const char *line) {
    while (*line && is_blank(line)) {
        line = strchrnul(line, '\n');
        line += *line == '\n';
    }
    return *line ? line : NULL;
}

const char *filled_line_after(const char *line) {
    return filled_line_from(strchrnul(line, '\n'));
}
