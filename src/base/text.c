#include "base/text.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

void text_clear(Text *text) {
    text->length = 0;
    if (text->bytes)
        text->bytes[0] = '\0';
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

char *text_release(Text *text) {
    char *string = text->bytes ? text->bytes : duplicate_text("");
    *text = (Text){0};
    return string;
}

static void make_room(Text *text, size_t more) {
    if (text->bytes && text->length + more < text->capacity)
        return;
    text->capacity = text->length + text->length / 2 + more + 64;
    text->bytes = reallocate(text->bytes, text->capacity, 1);
}

void text_add_bytes(Text *text, const void *bytes, size_t length) {
    make_room(text, length);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char c) {
    text_add_bytes(text, &c, 1);
}

void text_addv(Text *text, const char *format, va_list arguments) {
    make_room(text, 64);
    va_list again;
    va_copy(again, arguments);
    size_t room = text->capacity - text->length;
    size_t length = (size_t)greatest(vsnprintf(text->bytes + text->length, room, format, again), 0);
    va_end(again);
    if (length >= room) {
        make_room(text, length);
        vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    }
    text->length += length;
}

void text_addf(Text *text, const char *format, ...) {
    TEXT_ADD_ARGUMENTS(text, format);
}

Text text_format(const char *format, ...) {
    Text text = {0};
    TEXT_ADD_ARGUMENTS(&text, format);
    return text;
}

void text_repeat(Text *text, const char *string, int times) {
    for (int i = 0; i < times; i++)
        text_add(text, string);
}

void text_add_padded(Text *text, const char *string, int width) {
    int columns = utf8_width(string);
    text_repeat(text, " ", -width - columns);
    text_add_printable(text, string);
    text_repeat(text, " ", width - columns);
}

void text_add_printable(Text *text, const char *string) {
    while (*string) {
        const char *start = string;
        uint32_t code = utf8_next(&string);
        if (code == '\t' || code == '\n' || code == '\r')
            text_add_char(text, ' ');
        else if (utf8_is_control(code) || code == UTF8_INVALID)
            text_add(text, "\xEF\xBF\xBD");
        else
            text_add_bytes(text, start, (size_t)(string - start));
    }
}

static int current_column(const Text *text) {
    size_t start = text->length;
    while (start > 0 && text->bytes[start - 1] != '\n')
        start--;
    return utf8_columns(text_string(text) + start, text->length - start);
}

void text_add_wrapped(Text *text, const char *words, int indent) {
    SCOPED_TEXT printable = {0};
    text_add_printable(&printable, words);
    int column = current_column(text);
    for (const char *at = text_string(&printable); *at;) {
        size_t gap = strspn(at, " "), length = strcspn(at + gap, " ");
        int width = utf8_columns(at + gap, length);
        if (gap > 0 && column > indent && column + (int)gap + width >= SCREEN_WIDTH) {
            text_add_char(text, '\n');
            text_repeat(text, " ", indent);
            column = indent;
            at += gap;
            gap = 0;
        }
        text_add_bytes(text, at, gap + length);
        column += (int)gap + width;
        at += gap + length;
    }
    text_add_char(text, '\n');
}

void text_add_separator(Text *text, int index, int count, const char *last) {
    if (index > 0 && index == count - 1)
        text_addf(text, " %s ", last);
    else if (index > 0)
        text_add(text, ", ");
}

ShortText shortf(const char *format, ...) {
    ShortText result;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof result.text) {
        size_t cut = sizeof result.text - sizeof "...";
        while (cut > 0 && utf8_continues(result.text[cut]))
            cut--;
        memcpy(result.text + cut, "...", sizeof "...");
    }
    return result;
}

ShortText with_commas(uint64_t number) {
    if (number < 1000)
        return shortf("%" PRIu64, number);
    return shortf("%s,%03d", with_commas(number / 1000).text, (int)(number % 1000));
}

ShortText exact_number(double number) {
    for (int digits = 15;; digits++) {
        ShortText text = shortf("%.*g", digits, number);
        if (digits == 17 || strtod(text.text, NULL) == number)
            return text;
    }
}

ShortText real_text(double number) {
    return shortf("%.12g", number);
}

// By hand, since printf would take most of the time of a table of games.
void text_add_whole(Text *text, int64_t number) {
    char digits[24], *start = digits + sizeof digits;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        *--start = '-';
    text_add_bytes(text, start, (size_t)(digits + sizeof digits - start));
}
