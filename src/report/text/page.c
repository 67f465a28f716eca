#include "report/text/page.h"

#include "base/utf8.h"
#include "report/text/marked.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GUTTER = 2 };

static const char *const ink_names[] = {"plain", "bold", "faint", "side-a", "side-b", "warning"};

Ink outcome_ink(Outcome outcome) {
    static const Ink inks[] = {INK_SIDE_A, INK_SIDE_B, INK_FAINT, INK_WARNING};
    return inks[outcome];
}

void page_ink(Page page, Ink ink) {
    // Cyan and yellow, which colour-blind readers can tell apart.
    static const char *const codes[] = {"0", "1", "2", "36", "33", "1;31"};
    if (page.style.colour)
        text_addf(page.text, "\033[%sm", codes[ink]);
}

void page_say(Page page, Ink ink, int indent, const char *format, ...) {
    SCOPED_TEXT words = {0};
    TEXT_ADD_ARGUMENTS(&words, format);
    if (page.style.marked) {
        mark_paragraph(page.text, ink_names[ink], text_string(&words));
        return;
    }
    page_ink(page, ink);
    text_add_wrapped(page.text, text_string(&words), indent);
    page.text->length--; // the colour ends before the line does
    page_ink(page, INK_PLAIN);
    page_end_line(page);
}

void page_end_line(Page page) {
    while (page.text->length > 0 && page.text->bytes[page.text->length - 1] == ' ')
        page.text->length--;
    text_add_char(page.text, '\n');
}

// Whole and half blocks only: the finer ones are missing from many consoles' fonts.
void page_bar(Page page, Ink ink, double share, int width) {
    int halves = clamp((int)lround(2 * share * width), 0, 2 * width);
    page_ink(page, ink);
    text_repeat(page.text, "█", halves / 2);
    text_repeat(page.text, "▌", halves % 2);
    page_ink(page, INK_PLAIN);
    text_repeat(page.text, " ", width - (halves + 1) / 2);
}

void columns_add(Columns *columns, const char *words) {
    Text cell = {0};
    text_add_printable(&cell, words);
    APPEND(columns->cells, columns->count, text_release(&cell));
}

void columns_add_all(Columns *columns, const char *const *cells) {
    for (; *cells; cells++)
        columns_add(columns, *cells);
}

void columns_add_bar(Columns *columns, Page page, Ink ink, double share, int width) {
    Text cell = {0};
    if (page.style.marked && width > 0)
        cell = marked_bar(ink_names[ink], share);
    else
        page_bar((Page){&cell, page.style}, ink, share, width);
    columns_add_drawn(columns, &cell);
}

void columns_add_drawn(Columns *columns, Text *cell) {
    APPEND(columns->cells, columns->count, text_release(cell));
}

int columns_rows(const Columns *columns) {
    return (int)(columns->count / strlen(columns->align));
}

static int *measure_columns(const Columns *columns) {
    size_t across = strlen(columns->align);
    int *widths = allocate(across, sizeof *widths);
    for (size_t i = 0; i < columns->count; i++)
        widths[i % across] = greatest(widths[i % across], utf8_width(columns->cells[i]));
    return widths;
}

int columns_width(const Columns *columns) {
    int *widths = measure_columns(columns), total = 0;
    for (size_t column = 0; columns->align[column]; column++)
        total += widths[column] ? GUTTER + widths[column] : 0;
    free(widths);
    return total;
}

static void write_row(const Columns *columns, const int *widths, Text *text, int row) {
    size_t across = strlen(columns->align);
    for (size_t column = 0; column < across; column++) {
        size_t index = (size_t)row * across + column;
        const char *cell = index < columns->count ? columns->cells[index] : "";
        if (utf8_width(cell) > widths[column]) // it had a line of its own
            cell = "";
        int spare = widths[column] - utf8_width(cell);
        bool right = columns->align[column] == 'r';
        text_repeat(text, " ", (widths[column] ? GUTTER : 0) + (right ? spare : 0));
        text_add(text, cell);
        text_repeat(text, " ", right ? 0 : spare);
    }
}

void columns_write_row(const Columns *columns, Page page, int row) {
    SCOPED(free_pointer) int *widths = measure_columns(columns);
    write_row(columns, widths, page.text, row);
}

void columns_write(Columns *columns, Page page, bool headed) {
    columns_write_noted(columns, page, headed, NULL);
}

static const char *first_cell(const Columns *columns, int row) {
    return columns->cells[(size_t)row * strlen(columns->align)];
}

// The width of the widest label that leaves its row room on the screen.
static int room_for_labels(const Columns *columns, int widest) {
    int room = widest - (columns_width(columns) - SCREEN_WIDTH), width = least(widest, 1);
    for (int row = 0; row < columns_rows(columns); row++)
        if (utf8_width(first_cell(columns, row)) <= room)
            width = greatest(width, utf8_width(first_cell(columns, row)));
    return width;
}

void columns_write_noted(Columns *columns, Page page, bool headed, const char *const *notes) {
    if (page.style.marked) {
        mark_table(page.text, columns->align, columns->cells, (size_t)columns_rows(columns), headed,
                   notes);
        columns_free(columns);
        return;
    }
    SCOPED(free_pointer) int *widths = measure_columns(columns);
    if (columns->labelled)
        widths[0] = room_for_labels(columns, widths[0]);
    for (int row = 0; row < columns_rows(columns); row++) {
        if (utf8_width(first_cell(columns, row)) > widths[0])
            page_say(page, INK_PLAIN, 2 * GUTTER, "  %s", first_cell(columns, row));
        if (headed && row == 0)
            page_ink(page, INK_FAINT);
        write_row(columns, widths, page.text, row);
        if (headed && row == 0)
            page_ink(page, INK_PLAIN);
        page_end_line(page);
        if (notes && notes[row])
            page_say(page, INK_FAINT, 4, "    %s", notes[row]);
    }
    columns_free(columns);
}

void columns_free(Columns *columns) {
    for (size_t i = 0; i < columns->count; i++)
        free(columns->cells[i]);
    free(columns->cells);
    *columns = (Columns){.align = columns->align};
}

ShortText fitted(const char *words, int width) {
    ShortText whole = shortf("%s", words);
    size_t length = strlen(whole.text);
    if (utf8_columns(whole.text, length) <= width)
        return whole;
    while (length > 0 && (utf8_continues(whole.text[length]) ||
                          utf8_columns(whole.text, length) > width - (int)strlen("...")))
        length--;
    return shortf("%.*s...", (int)length, whole.text);
}
