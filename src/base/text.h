// A growing UTF-8 string, and ways to lay words out in it. A zeroed Text is empty.
#pragma once

#include "base/common.h"

#include <stdarg.h>

enum { SCREEN_WIDTH = 80 };

typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

// Declares a Text that is freed at the end of its block. Only text_release takes its string out.
#define SCOPED_TEXT SCOPED(text_free) Text

Text text_format(const char *format, ...) PRINTF_LIKE(1);
const char *text_string(const Text *text); // never NULL
void text_clear(Text *text);
void text_free(Text *text);
char *text_release(Text *text); // the caller now owns the string

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const void *bytes, size_t length);
void text_add_char(Text *text, char c);
void text_add_whole(Text *text, int64_t number);
void text_addf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_addv(Text *text, const char *format, va_list arguments);
void text_repeat(Text *text, const char *string, int times);

// In a function whose parameters end with `format, ...`, adds what they say.
#define TEXT_ADD_ARGUMENTS(text, format)                                                           \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        text_addv(text, format, arguments);                                                        \
        va_end(arguments);                                                                         \
    } while (0)

// Adds `string`, padded to `width` columns: on the right, or on the left if `width` is negative.
void text_add_padded(Text *text, const char *string, int width);

// Adds a user's words with each control code replaced, so that none reaches a terminal.
void text_add_printable(Text *text, const char *string);

// Adds printable `words` and a newline, folding at the screen's edge onto lines indented so far.
void text_add_wrapped(Text *text, const char *words, int indent);

// The separator before item `index` of `count` in "a, b or c", where `last` is "or".
void text_add_separator(Text *text, int index, int count, const char *last);

// A short string returned by value. It lasts to the end of the expression that made it.
typedef struct {
    char text[128];
} ShortText;

ShortText shortf(const char *format, ...) PRINTF_LIKE(1);
ShortText with_commas(uint64_t number); // 1,234,567
ShortText exact_number(double number);  // the fewest digits that read back as the same number

// Twelve digits tell apart any two rates of the most games that can be played.
ShortText real_text(double number);

static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}
