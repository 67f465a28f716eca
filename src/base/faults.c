#include "base/faults.h"

#include "base/utf8.h"

#include <string.h>

// How many bytes of a long line are shown before and after the spot.
enum { SHOWN_BEFORE = 50, SHOWN_AFTER = 70, LONGEST_QUOTE = 60 };

int line_of(Place place) {
    int line = 1;
    for (size_t i = 0; i < place.offset; i++)
        line += place.source->text[i] == '\n';
    return line;
}

static const char *line_start(Place place) {
    const char *start = place.source->text + place.offset;
    while (start > place.source->text && start[-1] != '\n')
        start--;
    return start;
}

static int column_of(Place place) {
    int column = 1;
    for (const char *at = line_start(place); at < place.source->text + place.offset; at++)
        column += !utf8_continues(*at);
    return column;
}

static void add_printable_part(Text *text, const char *start, const char *end) {
    SCOPED_TEXT part = {0};
    text_add_bytes(&part, start, (size_t)(end - start));
    text_add_printable(text, text_string(&part));
}

static void add_marked_line(Text *text, Place place) {
    const char *spot = place.source->text + place.offset;
    const char *first = line_start(place), *last = spot + strcspn(spot, "\n");
    const char *start = spot - first > SHOWN_BEFORE + SHOWN_AFTER ? spot - SHOWN_BEFORE : first;
    const char *end = last - spot > SHOWN_AFTER ? spot + SHOWN_AFTER : last;
    while (utf8_continues(*start))
        start++;
    while (utf8_continues(*end))
        end++;

    size_t line_at = text->length;
    text_add(text, start > first ? "    ..." : "    ");
    add_printable_part(text, start, spot);
    int indent = utf8_columns(text->bytes + line_at, text->length - line_at);
    add_printable_part(text, spot, end);
    text_add(text, end < last ? "...\n" : "\n");
    text_repeat(text, " ", indent);
    text_add(text, "^\n");
}

bool fault_from(Faults *faults, Place place, Text *message) {
    if (faults->count++ < MOST_FAULTS_SHOWN) {
        Text *text = &faults->text;
        text_add(text, FAULT_PREFIX);
        if (place.source) {
            text_add_printable(text, place.source->name);
            text_addf(text, ":%d:%d: ", line_of(place), column_of(place));
        } else if (place.label) {
            text_add_printable(text, place.label);
            text_add(text, ": ");
        }
        text_add_printable(text, text_string(message));
        text_add_char(text, '\n');
        if (place.source)
            add_marked_line(text, place);
    }
    text_free(message);
    return false;
}

bool fault(Faults *faults, Place place, const char *format, ...) {
    Text message = {0};
    TEXT_ADD_ARGUMENTS(&message, format);
    return fault_from(faults, place, &message);
}

ShortText quoted(const char *words) {
    size_t length = strnlen(words, LONGEST_QUOTE);
    while (length > 0 && utf8_continues(words[length]))
        length--;
    return shortf("\"%.*s%s\"", (int)length, words, words[length] ? "..." : "");
}
